"""OpenGL contexts, shaders and timing. It knows nothing of oceans."""

from ocean.gpu.bindings import Bindings, Bound
from ocean.gpu.device import Device
from ocean.gpu.mesh import QUAD_VERTICES, Mesh, quad_indices
from ocean.gpu.resources import KeyedResource, RenderTarget, ResourceOwner, Resources
