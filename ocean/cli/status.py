"""The exit statuses."""

import enum


class Status(enum.IntEnum):
    """The last three are what a shell reports for SIGINT, SIGPIPE and SIGTERM."""

    DONE = 0
    CHECK_FAILED = 1
    BAD_INPUT = 2
    NO_GRAPHICS = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141
    TERMINATED = 143
