"""The rules of typing: word prediction, the keys and their gesture codes. Nothing here knows of a screen."""
