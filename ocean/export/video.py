"""H.264 in MP4."""

import contextlib
import json
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from ocean.arrays import Pixels
from ocean.errors import SceneError, import_extra
from ocean.export.atomic import drafting
from ocean.export.photo_sphere import RESERVED_TITLE, is_sphere, tag_video

_BT709, _SRGB_CURVE, _LIMITED_RANGE = 1, 13, 1  # FFmpeg's numbers for them.
# Glitter is as hard on a codec as confetti, so the quality is set higher than usual.
_X264 = {"crf": "17", "preset": "medium"}
_LARGEST_DENOMINATOR = 1001


def import_av() -> Any:
    """PyAV."""
    return import_extra("av", "video", "an .mp4 file")


@contextlib.contextmanager
def video_file(
    path: Path, size: tuple[int, int], fps: float, provenance: Mapping[str, Any]
) -> Iterator[Callable[[Pixels], None]]:
    """Gives a function that adds a frame. The file appears only once it is whole."""
    av = import_av()
    try:
        with drafting(path) as draft:
            with av.open(str(draft), "w", "mp4", options={"movflags": "+faststart"}) as container:
                container.metadata["comment"] = json.dumps(provenance)
                stream = _add_stream(container, size, fps)
                if is_sphere(provenance):
                    stream.metadata["title"] = RESERVED_TITLE

                def add(pixels: Pixels) -> None:
                    frame = av.VideoFrame.from_ndarray(pixels, format="rgb24").reformat(
                        format=stream.pix_fmt, dst_colorspace="ITU709", dst_color_range="MPEG"
                    )
                    container.mux(stream.encode(frame))

                yield add
                container.mux(stream.encode())
            if is_sphere(provenance):
                tag_video(draft)
    except av.FFmpegError as error:
        raise SceneError(f"{path}: cannot be written: {error.strerror}") from None


def _add_stream(container: Any, size: tuple[int, int], fps: float) -> Any:
    rate = Fraction(fps).limit_denominator(_LARGEST_DENOMINATOR)
    stream = container.add_stream("libx264", rate, _X264)
    stream.width, stream.height = size
    # The usual half-resolution colour cannot have an odd side.
    stream.pix_fmt = "yuv444p" if size[0] % 2 or size[1] % 2 else "yuv420p"
    codec = stream.codec_context
    codec.colorspace = codec.color_primaries = _BT709  # sRGB has the same primaries.
    codec.color_trc = _SRGB_CURVE
    codec.color_range = _LIMITED_RANGE
    return stream
