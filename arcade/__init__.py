"""Neural Arcade: machine-learning games on one inference scheduler."""
