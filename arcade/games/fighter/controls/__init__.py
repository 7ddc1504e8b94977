"""What drives a fighter: a body, keys, a gamepad or taught gestures."""
