"""Reads fighting moves from a stream of poses, using past frames only."""
