"""The memory that 150 formulas add to one process. No two have the same form."""

import itertools
from pathlib import Path

import ocean

FUNCTIONS = ("sin", "cos", "tanh", "abs", "atan", "floor")


def resident_mb():
    status = Path("/proc/self/status").read_text(encoding="ascii")
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def draw(formula):
    scene = {"waves": [{"model": "formula", "height": formula}]}
    with ocean.Renderer(scene, (160, 90), "low") as renderer:
        renderer.render()


def main():
    draw("0.2*sin(x + t)")
    before = resident_mb()
    for outer, inner, other in itertools.islice(itertools.product(FUNCTIONS, repeat=3), 150):
        draw(f"0.2*{outer}({inner}(sin(x/3 + t))) + 0.1*{other}(cos(z/2))")
    print(f"150 formulas of different forms add {resident_mb() - before:.0f} MB")


if __name__ == "__main__":
    main()
