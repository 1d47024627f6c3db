"""The atmosphere, the clouds, and the light that they give."""
