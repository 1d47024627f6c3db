"""`Scan`: what one turn of a lidar returns."""

import io
import os
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ocean.errors import SceneError
from ocean.export.atomic import write_whole
from ocean.export.point_clouds import encode_ply


@dataclass(frozen=True, eq=False, repr=False)
class Scan:
    """Each array has a row for each elevation, and a column for each of the lidar's."""

    range: NDArray[np.float32]
    """In metres, and inf where a beam has no return."""
    intensity: NDArray[np.float32]
    """The reflectivity that each return seems to have, from 0 to 1."""
    mask: NDArray[np.uint8]
    """0 for no return, 1 for water, 2 for land and 3 for an object."""
    instance: NDArray[np.uint16]
    """As in a frame."""
    position: NDArray[np.float64]
    """(elevations, columns, 3): in the world, and NaN where a beam has no return."""
    time: float
    world_to_lidar: NDArray[np.float64]
    """As a frame's `world_to_camera`: x is to the right, y down and z straight ahead."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the returns as a `.ply`, or every array as an `.npz`, whole or not at all."""
        path = Path(path).expanduser()
        if path.suffix.lower() not in (".ply", ".npz"):
            raise SceneError(f"{path}: the name must end in one of .ply, .npz")
        write_whole(path, self._as_ply() if path.suffix.lower() == ".ply" else self._as_npz())

    def __repr__(self) -> str:
        (rows, columns), returns = self.mask.shape, np.count_nonzero(self.mask)
        return f"<Scan {rows}x{columns} at {self.time} s: {returns:,} returns>"

    def _as_ply(self) -> bytes:
        is_return = self.mask > 0
        columns = dict(zip("xyz", self.position[is_return].T, strict=True))
        columns |= {
            name: getattr(self, name)[is_return] for name in ("intensity", "mask", "instance")
        }
        return encode_ply(columns | {"ring": np.nonzero(is_return)[0].astype(np.uint16)})

    def _as_npz(self) -> bytes:
        encoded = io.BytesIO()
        np.savez_compressed(
            encoded, **{each.name: getattr(self, each.name) for each in fields(self)}
        )
        return encoded.getvalue()
