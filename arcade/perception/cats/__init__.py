"""Sketch to cat: `layout` reads the doodle, `guide` lays a coat over it, and `painter` runs the generator."""
