"""What floats: poses, worked out in NumPy and float64 from the surface alone. No GL, no camera."""
