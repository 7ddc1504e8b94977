"""Arrays in, meaning out: poses, hands, moves, sketches and image features."""
