// From a model's file to its object's own frame.

uniform mat3 model_axes;
uniform vec3 model_origin;
uniform vec4 model_bounds;  // A sphere that holds all of it, in the object's frame.
uniform float hull_length;
