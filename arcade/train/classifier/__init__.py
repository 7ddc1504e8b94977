"""The small-image classifier that `arcade train doodles` and `arcade train images` share."""
