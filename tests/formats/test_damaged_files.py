"""Every reader, on good files with some of their bytes changed, repeated or cut out.

`OCEAN_FUZZ_ROUNDS` sets how many of each are tried.
"""

import contextlib
import gzip
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

import ocean
from ocean.batch.manifest_file import read_manifest
from ocean.batch.rows import read_table
from ocean.scene.mote_lists import read_mote_file
from tests.formats import spectrum_files
from tests.formats.ais_files import american, danish, reports
from tests.formats.model_files import Gltf, write_box
from tests.formats.panorama_files import write_panorama
from tests.helpers import ROOT, write_buoy

ROUNDS = int(os.environ.get("OCEAN_FUZZ_ROUNDS", "15"))
RELEASED = ROOT / "tests/released"
TOKENS = [b"-1", b"nan", b"1e999", b"99999999999", b"0", b"\n", b",", b'"', b"\xff", b"null", b"[]"]
TRACK = "time,x,z,heading\n0,0,0,10\n5.5,9,-3,20\n9,20,-4,30\n"
GRID = "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 10\n4 2 -1\n3 1 -2\n2 -1 -3\n"
VESSELS = [*reports("219000001", [0, 60, 120]), *reports("219000002", [0, 90], speed=0)]
FIX = '<trkpt lat="55.5" lon="12.00{0}"><time>2021-03-04T05:0{0}:00Z</time></trkpt>'
GPX = f'<gpx version="1.1"><trk><trkseg>{"".join(map(FIX.format, range(3)))}</trkseg></trk></gpx>'
MOTES = '[{"id": "a", "position": [1, 2], "lifetime": 3}, {"id": 7, "kind": "sutra"}]'

pytestmark = pytest.mark.filterwarnings("ignore")


def text(content):
    return lambda path: path.write_text(content)


def copy_of(name):
    return lambda path: shutil.copy(RELEASED / name, path)


def as_sea(path):
    ocean.Sea({"waves": [{"model": "measured", "file": path}]})


def as_model(path):
    ocean.load_scene({"objects": [{"model": str(path), "length": 5}]})


def as_coast(path):
    ocean.load_scene({"coasts": [{"file": str(path), "cell_size": 10}]})


def as_sky(path):
    ocean.load_scene({"sky": {"image": str(path)}})


def as_track(path):
    ocean.load_scene({"objects": [{"model": "motorboat", "track": str(path)}]})


def as_traffic(path):
    sea = ocean.Sea({"traffic": [{"file": str(path)}]})
    sea.pose(sea.names[0], 30)


SPECTRA = ("awac", "datawell", "funwave", "ndbc_text", "spotter_json", "spotter_csv", "swan_text")
READERS = {  # By a file's name: what writes a good one, and what reads it.
    "scene.toml": (copy_of("saved.toml"), ocean.load_scene),
    "table.csv": (copy_of("table.csv"), lambda path: list(read_table(path).rows())),
    "manifest.csv": (copy_of("batch/manifest.csv"), read_manifest),
    "track.csv": (text(TRACK), as_track),
    "dated.csv": (
        text("time,lat,lon\n2021-03-04 05:00,55.5,12\n4 Mar 2021 5:01,55.5,12.001"),
        as_track,
    ),
    "track.gpx": (text(GPX), as_track),
    "american.csv": (text(american(VESSELS)), as_traffic),
    "danish.csv": (text(danish(VESSELS)), as_traffic),
    "ais.csv.gz": (
        lambda path: path.write_bytes(gzip.compress(american(VESSELS).encode())),
        as_traffic,
    ),
    "motes.json": (text(MOTES), read_mote_file),
    "4.data_spec": (lambda path: write_buoy(path.parent), as_sea),
    **{f"{name}.dat": (getattr(spectrum_files, name), as_sea) for name in SPECTRA},
    **{f"box.{kind}": (write_box, as_model) for kind in ("glb", "obj", "stl", "ply")},
    "square.gltf": (lambda path: Gltf().write(path, inline=True), as_model),
    "bay.asc": (text(GRID), as_coast),
    "bay.npy": (lambda path: np.save(path, np.arange(16.0).reshape(4, 4) - 8), as_coast),
    **{f"sky.{kind}": (write_panorama, as_sky) for kind in ("exr", "hdr")},
}


def damaged(data, random):
    """Most changes fall near the start, where the headers are."""
    data = bytearray(data)
    for _ in range(random.integers(1, 4)):
        start = int(len(data) * random.random() ** 3)
        part = slice(start, start + random.choice([1, 1, 2, 4, 40, len(data)]))
        token, same_length = TOKENS[random.integers(len(TOKENS))], random.bytes(len(data[part]))
        data[part] = [b"", 2 * data[part], token, token, same_length][random.integers(5)]
    return data


@pytest.mark.parametrize("name", READERS)
@pytest.mark.slow
def test_a_damaged_file_is_read_or_refused(name, tmp_path):
    (write, read), path = READERS[name], tmp_path / name
    written = write(path)
    path = written if isinstance(written, Path) else path
    good, random = path.read_bytes(), np.random.default_rng(0)
    read(path)
    for _ in range(ROUNDS):
        path.write_bytes(damaged(good, random))
        with contextlib.suppress(ocean.SceneError):
            read(path)
