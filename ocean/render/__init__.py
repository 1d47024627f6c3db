"""From a scene to pixels: the pipeline, its stages, and the public `Renderer` and `Frame`.

The GPU works relative to the point of the still sea under the camera, so float32 is as exact
far from the origin as near it. Light is linear with sRGB primaries, in units where the sun's
irradiance above the atmosphere is 1. Row 0 of every texture is the top of the picture.
"""
