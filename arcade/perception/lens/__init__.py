"""What is in a picture: its name, its objects, a sentence about it, and the bin that it goes in."""
