"""Shape snapping: rough strokes in, a perfect shape or none out."""
