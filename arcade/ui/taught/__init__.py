"""Taught gestures, live: recognising them, working menus with them, and showing them."""
