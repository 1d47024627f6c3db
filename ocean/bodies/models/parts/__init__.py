"""Hulls, cabins, fittings and people, from which the built-in models are put together."""
