// Clouds as the camera sees them, marched at a low resolution.

#pragma switch(HAS_CLOUD_VIEW)

// The clouds' light times `pre_exposure`, and in alpha their transmittance.
uniform sampler2D cloud_view;
uniform float nearest_cloud;  // m, along the view axis
