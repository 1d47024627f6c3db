"""Spares a software driver thousands of page faults in each frame."""

_LARGEST_KEPT_BYTES = 31 << 20  # glibc heeds blocks of up to 32 MB.


def keep_freed_memory() -> None:
    """The driver frees its bins of triangles after each pass, and glibc gives them back to the
    system. It stops doing so once it has seen a larger block freed: see `man mallopt`.
    """
    bytes(_LARGEST_KEPT_BYTES)
