"""The canvas: batched shapes, text and textures on OpenGL 3.3."""
