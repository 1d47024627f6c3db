"""Wave models in NumPy, and `Sea`, which evaluates them. No GL.

A point of the surface has a rest position (x, z) on the still sea, and the waves displace it
by (dx, height, dz). Horizontal vectors are (x, z) pairs along the last axis.
"""
