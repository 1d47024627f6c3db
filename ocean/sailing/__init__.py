"""Boats that sail: six degrees of freedom, stepped in NumPy. No GL."""
