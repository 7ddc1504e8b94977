"""Motion capture: from tracked poses to a figure that stands on a floor, and on to BVH."""
