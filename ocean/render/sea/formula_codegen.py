"""Writes formulas' steps as calls into `sea/dual_numbers.glsl`. No text of the user's is used."""

from collections.abc import Sequence

import numpy as np

from ocean.arrays import Floats
from ocean.render.core.bindings.sea import NO_FORMULAS, Formulas
from ocean.scene.formula import LARGEST, Step
from ocean.waves.formula import Formula, linear_value

# OpenGL promises a shader only 1,024 numbers, so any further constants are written into the code.
_MOST_UNIFORM_CONSTANTS = 256


class FormulaProgram:
    """The code holds the formulas' form, and their numbers are uniforms."""

    def __init__(self, formulas: Sequence[Formula]) -> None:
        self._numbers: list[float] = []
        self._linear: dict[int, Step] = {}  # By the place of its value among the numbers.
        self._code = " ".join(self._block(formula) for formula in formulas)

    def prepare(self, time: float, origin: Floats) -> Formulas:
        """Each linear step's value under the camera is worked out here, in float64."""
        if not self._code:
            return NO_FORMULAS
        numbers = np.zeros(4 * (len(self._numbers) // 4 + 1))
        numbers[: len(self._numbers)] = self._numbers
        for place, step in self._linear.items():
            numbers[place] = linear_value(step, origin, time)
        return Formulas(
            FORMULA_STEPS=self._code,
            FORMULA_VECTORS=len(numbers) // 4,
            formula_numbers=np.clip(numbers, -LARGEST, LARGEST),
        )

    def _block(self, formula: Formula) -> str:
        steps = [f"vec3 s{index} = {self._call(step)};" for index, step in enumerate(formula.steps)]
        height, roughness = map(
            self._constant, (formula.significant_height, formula.slope_variance)
        )
        return f"{{ {' '.join(steps)} END_FORMULA(s{len(steps) - 1}, {height}, {roughness}); }}"

    def _call(self, step: Step) -> str:
        if not step.terms:
            return f"dual_{step.function}({', '.join(f's{index}' for index in step.arguments)})"
        if step.constant is not None and step.function == "linear":
            return f"vec3({self._constant(step.constant)}, 0.0, 0.0)"
        self._linear[len(self._numbers)] = step
        origin = self._uniform(0.0)
        return f"LINEAR({origin}, {', '.join(map(self._constant, step.terms[:2]))})"

    def _constant(self, number: float) -> str:
        has_room = len(self._numbers) < _MOST_UNIFORM_CONSTANTS
        return self._uniform(number) if has_room else f"{np.float32(number):.9e}"

    def _uniform(self, number: float) -> str:
        self._numbers.append(number)
        return f"NUMBER({len(self._numbers) - 1})"
