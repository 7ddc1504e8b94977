"""Body poses: the types, the recording format and the trackers."""
