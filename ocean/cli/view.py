"""Open the viewer and fly around."""

import argparse

from ocean.cli.options import add_quality, add_scene, add_size, overrides
from ocean.cli.status import Status


def add_options(parser: argparse.ArgumentParser) -> None:
    add_scene(parser)
    add_size(parser)
    add_quality(parser, default=None)


def run(options: argparse.Namespace) -> Status:
    from ocean.render.quality import quality_named
    from ocean.render.view import checked_size
    from ocean.viewer.live_scene import LiveScene
    from ocean.viewer.window import open_window

    scene = LiveScene(options.scene, overrides(options))
    quality = None if options.quality is None else quality_named(options.quality)
    window = open_window(checked_size(options.size))

    from ocean.viewer.app import Viewer  # pyglet can be imported only once there is a display.

    Viewer(window, scene, quality).run()
    return Status.DONE
