"""What stands or floats in the sea: buoys, walls and paddles."""
