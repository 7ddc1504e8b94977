"""Trains the strike network on PRECOG and on synthesised motion."""
