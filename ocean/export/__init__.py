"""Arrays to files. No GL."""
