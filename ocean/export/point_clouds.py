"""Points as a binary PLY file. trimesh would round their places to float32, and drop the rest."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

_TYPES = {"f8": "double", "f4": "float", "u2": "ushort", "u1": "uchar"}


def encode_ply(columns: Mapping[str, NDArray[Any]]) -> bytes:
    """Each column is a property of the vertices."""
    kinds = {name: values.dtype.str[1:] for name, values in columns.items()}
    rows = np.empty(len(columns["x"]), [(name, f"<{kind}") for name, kind in kinds.items()])
    for name, values in columns.items():
        rows[name] = values
    header = ["ply", "format binary_little_endian 1.0", "comment x east, y up, z south, in metres"]
    header += [f"element vertex {len(rows)}"]
    header += [f"property {_TYPES[kind]} {name}" for name, kind in kinds.items()]
    return "\n".join([*header, "end_header\n"]).encode() + rows.tobytes()
