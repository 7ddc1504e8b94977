"""The games: one module or package each. None imports another."""
