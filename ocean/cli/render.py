"""Render a still to a file, with no display."""

import argparse
from pathlib import Path

from ocean.cli.options import add_device, add_quality, add_scene, add_size, overrides
from ocean.cli.status import Status


def add_options(parser: argparse.ArgumentParser) -> None:
    add_scene(parser)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="a .png or .jpg"
    )
    add_size(parser)
    add_quality(parser)
    add_device(parser)


def run(options: argparse.Namespace) -> Status:
    from ocean.export.images import check_image_path
    from ocean.render.renderer import Renderer
    from ocean.scene import load_scene

    scene = load_scene(options.scene, overrides(options))
    output = options.output.expanduser()
    check_image_path(output)
    with Renderer(scene, options.size, options.quality, device=options.device) as renderer:
        renderer.render().save(output)
    print(f"Saved {output.absolute()}")
    return Status.DONE
