"""Four networks at once, over a live timeline of how the scheduler fits them in."""
