"""OpenGL contexts, shaders and timing. It knows nothing of oceans."""
