"""GLSL 3.30 sources."""
