"""The fight itself: deterministic, timed in ticks, measured in centimetres, and free of pygame, GL and models."""
