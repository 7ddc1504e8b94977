"""Cameras, clips, sound, video files and keys."""
