"""Lets `python -m ocean` run the `ocean` command."""

import sys

from ocean.cli import program

if __name__ == "__main__":
    sys.exit(program())
