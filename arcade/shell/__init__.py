"""The window, the loop, the menu and the overlay that host the games."""
