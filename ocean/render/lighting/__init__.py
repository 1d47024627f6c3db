"""Lights the land and the objects, and mirrors them in the water."""
