"""Shares compiled programs among a context's users, and frees those that nothing uses."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from ocean.gpu.shader import Shader

Variant = tuple[tuple[str, ...], tuple[object, ...]]
"""A program's files, and the values of its switches."""

# A batch closes each renderer before it opens the next, which mostly needs the same programs. So
# the latest of those that nothing uses are kept. Each holds several megabytes, and those with
# generated code are seldom wanted again.
_MOST_IDLE = 128
_MOST_IDLE_GENERATED = 8


class ProgramCache:
    """Counts each program's users."""

    def __init__(self) -> None:
        self.links = 0
        """How many programs it has ever made."""
        self._programs: dict[Variant, Shader] = {}
        self._users: Counter[Variant] = Counter()
        self._idle: list[Variant] = []  # The one that was used longest ago is first.

    @property
    def in_use(self) -> set[Variant]:
        """The variants that some user holds."""
        return set(+self._users)

    def __iter__(self) -> Iterator[Variant]:
        return iter(self._programs)

    def __contains__(self, variant: Variant) -> bool:
        return variant in self._programs

    def acquire(self, variant: Variant, compile_it: Callable[[], Shader]) -> Shader:
        """The program, which lives at least until it is given back."""
        if variant not in self._programs:
            self._programs[variant] = compile_it()
            self.links += 1
        elif not self._users[variant]:
            self._idle.remove(variant)
        self._users[variant] += 1
        return self._programs[variant]

    def give_back(self, variants: Iterable[Variant]) -> None:
        """End one use of each."""
        for variant in variants:
            self._users[variant] -= 1
            if not self._users[variant]:
                self._idle.append(variant)
        self._free(list(filter(_is_generated, self._idle))[:-_MOST_IDLE_GENERATED])
        self._free(self._idle[:-_MOST_IDLE])

    def clear(self) -> None:
        """Free those that nothing uses."""
        self._free(list(self._idle))

    def _free(self, variants: list[Variant]) -> None:
        for variant in variants:
            self._idle.remove(variant)
            del self._users[variant]
            self._programs.pop(variant).release()


def _is_generated(variant: Variant) -> bool:
    return any(isinstance(switch, str) and switch for switch in variant[1])
