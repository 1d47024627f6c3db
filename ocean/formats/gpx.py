"""Reads the timed points of a GPX file."""

import datetime
import re
from pathlib import Path

import numpy as np

from ocean.arrays import Floats
from ocean.errors import SceneError, import_extra
from ocean.formats.files import check_is_no_stand_in, decode_text, read_attachment

_MAX_FILE_MB = 100


def read_gpx(path: Path) -> Floats:
    """(N, 3): the Unix time, latitude and longitude of each point of its tracks, or else routes."""
    gpxpy, data = import_extra("gpxpy", "geo", "a GPX file"), read_attachment(path, _MAX_FILE_MB)
    try:
        check_is_no_stand_in(data)
        document = gpxpy.parse(re.sub(r"^\s*<\?xml[^>]*>", "", decode_text(data, path)))
    except SceneError as error:
        raise SceneError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from None
    except (gpxpy.gpx.GPXException, ValueError) as error:
        raise SceneError(f"{path}: is not valid GPX: {error}") from None
    routed = [point for route in document.routes for point in route.points]
    points = list(document.walk(only_points=True)) or routed
    rows = [
        (p.time.replace(tzinfo=p.time.tzinfo or datetime.UTC).timestamp(), p.latitude, p.longitude)
        for p in points
        if p.time
    ]
    if not rows:
        raise SceneError(f"{path}: has no track whose points have times")
    return np.array(rows)
