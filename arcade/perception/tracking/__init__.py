"""Two-stage tracking, shared by poses and hands: a detector finds a region, and landmarks then follow it."""
