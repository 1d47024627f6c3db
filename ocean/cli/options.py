"""The options that several commands share."""

import argparse
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ocean.labels.records import Labelling
    from ocean.scene import Scene

DEFAULT_SIZE = (1280, 720)


def add_scene(parser: argparse.ArgumentParser, default: str = "open_sea", also: str = "") -> None:
    """One optional scene, and the options that change it."""
    parser.add_argument(
        "scene",
        nargs="?",
        default=default,
        metavar="SCENE",
        help=f"a built-in scene's name or a TOML file{also} (default: %(default)s)",
    )
    add_overrides(parser)


def add_overrides(parser: argparse.ArgumentParser) -> None:
    """`--set` and `--time`, which `overrides` reads back."""
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change a scene key, as in waves.0.speed=15; may be repeated",
    )
    parser.add_argument("--time", type=float, metavar="SECONDS", help="(default: the scene's)")


def add_size(parser: argparse.ArgumentParser, otherwise: str | None = None) -> None:
    """`--size`. Where `otherwise` says what leaving it out means, its default is None."""
    parser.add_argument(
        "--size",
        type=_size,
        default=None if otherwise else DEFAULT_SIZE,
        metavar="WxH",
        help=f"in pixels (default: {otherwise or 'x'.join(map(str, DEFAULT_SIZE))})",
    )


def add_quality(parser: argparse.ArgumentParser, default: str | None = "high") -> None:
    """`--quality`. Only the viewer has no default."""
    parser.add_argument(
        "--quality",
        default=default,
        help=f"low, medium, high or ultra (default: {default or 'whatever keeps it fluid'})",
    )


def add_device(parser: argparse.ArgumentParser) -> None:
    """`--device`."""
    parser.add_argument(
        "--device",
        type=number_between(int, 0, 255),
        metavar="N",
        help="which EGL device draws, counted from 0 (default: the first that works)",
    )


def add_passes(parser: argparse.ArgumentParser, purpose: str) -> None:
    """`--passes`."""
    parser.add_argument(
        "--passes",
        type=names_in,
        metavar="A,B",
        help="any of color, hdr, depth, position, normal, foam, mask, instance and optical_flow, "
        + purpose,
    )


def add_labels(parser: argparse.ArgumentParser) -> None:
    """`--labels` and its limits, which `labelling` reads back."""
    parser.add_argument(
        "--labels",
        type=names_in,
        default=[],
        metavar="A,B",
        help="coco, for annotations.json; yolo or yolo-seg, for boxes or polygons in NAME.txt, and "
        "data.yaml; and for a clip mot, for gt.txt",
    )
    parser.add_argument(
        "--min-transmittance",
        type=number_between(float, 0, 1),
        default=0.02,
        metavar="SHARE",
        help="give no label to what haze or water leaves less of (default: %(default)s)",
    )
    parser.add_argument(
        "--min-pixels",
        type=number_between(int, 0, 10**8),
        default=1,
        metavar="N",
        help="give no label to what covers fewer (default: %(default)s)",
    )


def labelling(options: argparse.Namespace) -> "Labelling | None":
    """None if no labels are wanted."""
    if not options.labels:
        return None
    from ocean.labels.records import Labelling

    return Labelling.checked(options.labels, options.min_transmittance, options.min_pixels)


def load_and_report(source: str, options: argparse.Namespace) -> "Scene":
    """The scene with the options' overrides. It says which measured records it uses."""
    from ocean.scene import load_scene

    scene = load_scene(source, overrides(options))
    report_records(scene)
    return scene


def report_records(scene: "Scene") -> None:
    """Print a line for each measured layer."""
    for layer in scene.waves:
        if layer.model == "measured":
            print(f"Using {layer.record}", flush=True)


def overrides(options: argparse.Namespace) -> dict[str, Any]:
    """The overrides for `load_scene`, in the order in which they were last given."""
    from ocean.scene.overrides import parse_assignment

    changes: dict[str, Any] = {}
    for key, value in map(parse_assignment, options.set):
        changes.pop(key, None)
        changes[key] = value
    if options.time is not None:
        changes["time"] = options.time
    return changes


def number_between(kind: type[float], low: float, high: float) -> Callable[[str], float]:
    """An argparse type for an int or a float within a range."""

    def parse(text: str) -> float:
        try:
            if low <= (value := kind(text)) <= high:
                return value
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"must be {noun} from {low} to {high}, not '{text}'")

    return parse


def names_in(text: str) -> list[str]:
    """An argparse type for names with commas between them."""
    return re.findall(r"[^,\s]+", text) or [text]


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)
    if not match:
        raise argparse.ArgumentTypeError(f"must be WIDTHxHEIGHT, such as 1280x720, not '{text}'")
    return int(match[1]), int(match[2])
