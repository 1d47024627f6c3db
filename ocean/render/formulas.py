"""Writes formulas' steps as calls into `shaders/waves/dual.glsl`. No text of the user's is used."""

from collections.abc import Sequence

import numpy as np

from ocean.arrays import Floats
from ocean.gpu.shader import Inputs
from ocean.scene.formula import LARGEST, Step
from ocean.waves.formula import Formula, linear_value


class FormulaProgram:
    """For `waves/formula.glsl`."""

    def __init__(self, formulas: Sequence[Formula]) -> None:
        self._linear: list[Step] = []
        self._statements = " ".join(self._block(formula) for formula in formulas)

    def inputs(self, time: float, ground: Floats) -> Inputs:
        """Each linear step's value under the camera is worked out here, in float64."""
        if not self._statements:
            return {"FORMULA_STEPS": "", "FORMULA_VECTORS": 0}
        origins = np.zeros(4 * (len(self._linear) // 4 + 1))
        origins[: len(self._linear)] = [linear_value(step, ground, time) for step in self._linear]
        return {
            "FORMULA_STEPS": self._statements,
            "FORMULA_VECTORS": len(origins) // 4,
            "formula_origins": np.clip(origins, -LARGEST, LARGEST),
        }

    def _block(self, formula: Formula) -> str:
        steps = [f"vec3 s{index} = {self._call(step)};" for index, step in enumerate(formula.steps)]
        sizes = f"{_literal(formula.significant_height)}, {_literal(formula.slope_variance)}"
        return f"{{ {' '.join(steps)} END_FORMULA(s{len(steps) - 1}, {sizes}); }}"

    def _call(self, step: Step) -> str:
        if not step.terms:
            return f"dual_{step.function}({', '.join(f's{index}' for index in step.arguments)})"
        if step.constant is not None and step.function == "linear":
            return f"vec3({_literal(step.constant)}, 0.0, 0.0)"
        self._linear.append(step)
        return f"LINEAR({len(self._linear) - 1}, {', '.join(map(_literal, step.terms[:2]))})"


def _literal(number: float) -> str:
    return f"{np.float32(number):.9e}"
