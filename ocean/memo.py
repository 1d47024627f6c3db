"""Caches for what every frame works out again from the same scene."""

import functools
import operator
import weakref
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar, cast

_FEW = 4

_Function = TypeVar("_Function", bound=Callable[..., Any])


def remember_last(function: _Function) -> _Function:
    """Give the last answer again for the very same arguments, which must be immutable.

    `functools.lru_cache` would hash them, and hashing a scene takes longer than most answers.
    """
    latest: tuple[tuple[Any, ...], Any] | None = None

    @functools.wraps(function)
    def remembering(*arguments: Any) -> Any:
        nonlocal latest
        known = latest  # Read once, since another thread may replace it.
        if known is None or not all(map(operator.is_, arguments, known[0])):
            known = latest = (arguments, function(*arguments))
        return known[1]

    return cast(_Function, remembering)


def remember_few(function: _Function) -> _Function:
    """As `remember_last`, for one argument, where a few scenes may take turns."""
    known: deque[tuple[Any, Any]] = deque(maxlen=_FEW)

    @functools.wraps(function)
    def remembering(argument: Any) -> Any:
        for each, answer in tuple(known):
            if each is argument:
                return answer
        known.appendleft((argument, answer := function(argument)))
        return answer

    return cast(_Function, remembering)


def weakly(method: _Function) -> _Function:
    """Return a bound method for its own object to keep, which does not keep that alive.

    Otherwise the object's arrays would wait for the rare collection of old cycles.
    """
    reference = weakref.WeakMethod(method)
    return cast(_Function, lambda *arguments: cast(_Function, reference())(*arguments))
