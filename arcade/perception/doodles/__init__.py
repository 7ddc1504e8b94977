"""The doodle recognizer: strokes or pictures in, ranked words out."""
