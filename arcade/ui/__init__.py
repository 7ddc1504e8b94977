"""The theme, the widgets and the drawing pad that the games share."""
