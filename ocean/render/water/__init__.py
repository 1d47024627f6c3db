"""How the water looks, from above and from below."""
