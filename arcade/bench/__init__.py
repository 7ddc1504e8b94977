"""Benchmarks that put the arcade beside its peers."""
