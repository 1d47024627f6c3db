"""What stands or floats in the sea: ships, buoys, walls and paddles."""
