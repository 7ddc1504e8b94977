"""The recipe of the doodle recognizer."""
