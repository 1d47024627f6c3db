"""A patch of ripples as it is drawn, answered in NumPy. It mirrors surface/ripple_patches.glsl."""

from dataclasses import dataclass

import numpy as np

from ocean.arrays import Floats, smoothstep
from ocean.scene.ripples import Ripples

EDGE_FADE = 0.05  # Ripples die away over this share of a patch's side, so it shows no seam.


@dataclass(frozen=True)
class RippleSampler:
    """One moment of one patch."""

    ripples: Ripples
    texels: Floats
    """(cells, cells, 3): the height, and the slopes along x and z."""
    sway: float
    """The sideways motion in metres for a slope of 1."""

    def sideways(self, rest: Floats) -> Floats:
        """(2, N): dx and dz, at rest positions of shape (2, N)."""
        return self.at(rest.T).T[::2]

    def upward(self, rest: Floats) -> Floats:
        """(N,): the height."""
        return self.at(rest.T)[:, 1]

    def at(self, rest: Floats) -> Floats:
        """(dx, height, dz) at rest positions of shape (N, 2)."""
        coordinates = (rest - self.ripples.center) / self.ripples.size + 0.5
        if self.ripples.boundary == "wrap":
            values = self._bilinear(coordinates % 1)
        else:
            inside = smoothstep(0, EDGE_FADE, 0.5 - np.abs(coordinates - 0.5))
            weights = np.prod(inside, axis=1, keepdims=True)
            values = weights * self._bilinear(np.clip(coordinates, 0, 1))
        moved: Floats = values[:, [1, 0, 2]] * (self.sway, 1, self.sway)
        return moved

    def _bilinear(self, coordinates: Floats) -> Floats:
        cells = self.ripples.cells
        position = coordinates * cells - 0.5
        first = np.floor(position)
        pairs = first.astype(int)[..., None] + (0, 1)
        pairs = pairs % cells if self.ripples.boundary == "wrap" else np.clip(pairs, 0, cells - 1)
        shares = np.stack([1 - (position - first), position - first], axis=-1)
        corners = self.texels[pairs[:, 1, :, None], pairs[:, 0, None, :]]
        values: Floats = np.einsum("nr,nc,nrcv->nv", shares[:, 1], shares[:, 0], corners)
        return values
