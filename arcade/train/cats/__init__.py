"""The recipe behind `arcade train cats`."""
