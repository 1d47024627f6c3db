"""Render one frame for each row of a CSV table."""

import argparse
from dataclasses import replace
from pathlib import Path

from ocean.cli.options import (
    add_device,
    add_labels,
    add_overrides,
    add_passes,
    add_quality,
    add_size,
    labelling,
    number_between,
    overrides,
)
from ocean.cli.status import Status

_USUAL_WORKERS = 2  # One prepares its sea in NumPy while the other's is drawn.


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "table", type=Path, metavar="TABLE.csv", help="columns: name, scene, time, any dotted keys"
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="DIR", help="also gets manifest.csv"
    )
    add_passes(parser, "to write to NAME.npz")
    add_labels(parser)
    parser.add_argument(
        "--overwrite",
        action="store_true",
        help="replace files that no batch wrote, or that were changed since",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--workers",
        type=number_between(int, 1, 256),
        metavar="N",
        help="how many local processes draw (default: 2, or 1 on one core)",
    )
    where.add_argument("--scheduler", metavar="ADDRESS", help="draw on this Dask cluster instead")
    add_overrides(parser)
    add_size(parser)
    add_quality(parser)
    add_device(parser)


def run(options: argparse.Namespace) -> Status:
    from ocean.batch.job import Settings
    from ocean.batch.run import run_batch
    from ocean.batch.workers import ClusterWorkers, LocalWorkers
    from ocean.threads import usable_cores

    settings = Settings.checked(options.size, options.quality, options.passes, options.device)
    tally = run_batch(
        options.table.expanduser(),
        options.output.expanduser(),
        replace(settings, labelling=labelling(options)),
        overrides(options),
        ClusterWorkers(options.scheduler)
        if options.scheduler
        else LocalWorkers(options.workers or min(usable_cores(), _USUAL_WORKERS)),
        options.overwrite,
    )
    print(tally)
    return Status.CHECK_FAILED if tally.failed else Status.DONE
