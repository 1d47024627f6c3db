"""Users' 3D models, read through trimesh."""
