"""From radiance to the finished picture."""
