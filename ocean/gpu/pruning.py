"""Cuts a shader down to what its `main` can reach, so that its inputs are known before any link.

A driver also compiles the rest in less time, and variants that differ only in what was cut become
one text. No two declarations may share a line.
"""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from ocean.gpu.source import Source

_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*")
_DEFINE = re.compile(r"#define (\w+) (.+)")
# A macro, a structure, a uniform, a constant, or a function.
_DECLARED = re.compile(
    r"#define (\w+)|struct (\w+)|(?:uniform(?: writeonly| mediump)?|const) \w+ (\w+)"
    r"|(?!layout)\w+ (\w+)\("
)
_BLOCK = "layout(std140) uniform"
_MEMBER = re.compile(r"(\w+)(?:\[.*\])?;")
_OPERATORS = {"&&": " and ", "||": " or ", "!": " not ", "/": "//"}
_OPERATOR = re.compile(r"&&|\|\||!(?!=)|/")

_Line = tuple[str, str]
"""A line's text, and its origin."""


def pruned(source: Source) -> Source:
    """Return it with its `#if`s resolved, and with no declaration that nothing uses."""
    declarations = list(_declarations(_active_lines(source)))
    texts = ["".join(line for line, _ in each) for each in declarations]
    by_name, pending = defaultdict(list), []
    for index, text in enumerate(texts):
        for name in (names := _names_declared(text)):
            by_name[name].append(index)
        if not names or names == ("main",):
            pending.append(index)
    reached = set(pending)
    while pending:
        for name in _names_used(texts[pending.pop()]):
            found = by_name.pop(name, ())
            pending += found
            reached.update(found)
    kept = sorted(reached)
    origins = (origin for index in kept for _, origin in declarations[index])
    return Source("".join(texts[index] for index in kept), tuple(origins))


def macros_of(source: Source) -> dict[str, str]:
    """Return the text of each macro that takes no arguments."""
    return dict(_DEFINE.findall(source.text))


def value_of(expression: str, macros: Mapping[str, str]) -> int:
    """Return a whole-number expression's value, as in an `#if` or an array's length."""
    numbers = _NAME.sub(lambda name: str(value_of(macros[name[0]], macros)), expression)
    return _evaluated(numbers)


@functools.cache
def _evaluated(numbers: str) -> int:
    """Only digits and operators are left by now, and all are from Ocean's own shaders."""
    return int(eval(_OPERATOR.sub(lambda sign: _OPERATORS[sign[0]], numbers).strip()))


def _active_lines(source: Source) -> Iterator[_Line]:
    macros: dict[str, str] = {}
    # For each open `#if`: whether its present branch is taken, and whether any has been.
    branches = [(True, True)]
    for line, origin in zip(source.text.splitlines(keepends=True), source.origins, strict=True):
        directive, _, rest = line.rstrip().partition(" ") if line[0] == "#" else ("", "", "")
        if directive in ("#if", "#elif", "#else"):
            is_over = not branches[-1][0] if directive == "#if" else branches.pop()[1]
            is_taken = not is_over and bool(value_of(rest or "1", macros))
            branches.append((is_taken, is_over or is_taken))
        elif directive == "#endif":
            branches.pop()
        elif branches[-1][0]:
            if directive and (macro := _DEFINE.match(line)):
                macros[macro[1]] = macro[2]
            yield line, origin


def _declarations(lines: Iterator[_Line]) -> Iterator[list[_Line]]:
    """Lines are kept together up to one that ends a declaration outside all braces."""
    declaration: list[_Line] = []
    depth = 0
    for line in lines:
        declaration.append(line)
        code = line[0].strip()
        depth += code.count("{") - code.count("}")
        if not depth and (code.endswith((";", "}")) or code.startswith("#") or not code):
            yield declaration
            declaration = []
    yield declaration


@functools.lru_cache(maxsize=4096)
def _names_declared(text: str) -> tuple[str, ...]:
    """There are none for what must always stay, such as inputs and outputs."""
    if text.lstrip().startswith(_BLOCK):
        return tuple(_MEMBER.findall(text))
    match = _DECLARED.match(text.lstrip())
    return (match[match.lastindex or 0],) if match else ()


@functools.lru_cache(maxsize=4096)
def _names_used(text: str) -> frozenset[str]:
    return frozenset(_NAME.findall(text))
