"""Records a NumPy function's arithmetic once, and replays it with its gradient in microseconds.

PyTensor does the same, but takes a minute to compile for each shape of campaign.
"""

from collections.abc import Callable
from functools import partialmethod
from typing import Any, NamedTuple

import numpy as np
from numba import njit

_ADD, _SUBTRACT, _MULTIPLY, _DIVIDE, _POWER, _EXP, _LOG, _LOG1P, _TANH, _CONSTANT = range(10)


class Tape(NamedTuple):
    """Each value has a slot: the inputs first, then one for each step."""

    steps: np.ndarray
    """Rows of an operation and the slots of its two arguments."""
    constants: np.ndarray
    """By step."""
    outputs: np.ndarray


class _Value:
    """Stands for a number while recording. NumPy calls a method named after its function."""

    def __init__(self, slot: int, slots: dict[tuple, int], inputs: int) -> None:
        self.slot, self.slots, self.inputs = slot, slots, inputs

    def _step(self, *step: Any) -> "_Value":
        slot = self.slots.setdefault(step, self.inputs + len(self.slots))
        return _Value(slot, self.slots, self.inputs)

    def lift(self, number: Any) -> "_Value":
        return number if isinstance(number, _Value) else self._step(_CONSTANT, 0, 0, float(number))

    def _unary(self, operation: int) -> "_Value":
        return self._step(operation, self.slot, self.slot, 0.0)

    def _binary(self, operation: int, order: int, other: Any) -> Any:
        if isinstance(other, np.ndarray):
            return NotImplemented
        if operation == _MULTIPLY and other == 0:
            return 0.0
        if (operation, other) in ((_ADD, 0), (_MULTIPLY, 1)):
            return self
        return self._step(operation, *(self.slot, self.lift(other).slot)[::order], 0.0)

    def __pow__(self, power: Any) -> Any:
        if isinstance(power, np.ndarray):
            return NotImplemented
        return self * self if power == 2 else self._step(_POWER, self.slot, self.slot, float(power))

    def __neg__(self) -> "_Value":
        return self * -1

    def sqrt(self) -> "_Value":
        return self**0.5

    __add__ = __radd__ = partialmethod(_binary, _ADD, 1)
    __mul__ = __rmul__ = partialmethod(_binary, _MULTIPLY, 1)
    __sub__, __rsub__ = partialmethod(_binary, _SUBTRACT, 1), partialmethod(_binary, _SUBTRACT, -1)
    __truediv__ = partialmethod(_binary, _DIVIDE, 1)
    __rtruediv__ = partialmethod(_binary, _DIVIDE, -1)
    exp, log = partialmethod(_unary, _EXP), partialmethod(_unary, _LOG)
    log1p, tanh = partialmethod(_unary, _LOG1P), partialmethod(_unary, _TANH)


def record(function: Callable[[np.ndarray], np.ndarray], size: int) -> Tape:
    """`function` maps a vector of `size` to a vector, and may not branch on its values."""
    slots: dict[tuple, int] = {}
    inputs = np.array([_Value(slot, slots, size) for slot in range(size)])
    outputs = [inputs[0].lift(value).slot for value in function(inputs)]
    steps = np.array(list(slots)).reshape(-1, 4)
    return Tape(steps[:, :3].astype(np.uint32), steps[:, 3].copy(), np.array(outputs, np.uint32))


@njit(cache=True, nogil=True, error_model="numpy")
def replay(tape: Tape, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The outputs, and each step's slopes in its two arguments for `pull_back`."""
    values, slopes = np.empty(len(inputs) + len(tape.steps)), np.empty((len(tape.steps), 2))
    values[: len(inputs)] = inputs
    for i in range(len(tape.steps)):
        operation, x, y = tape.steps[i, 0], values[tape.steps[i, 1]], values[tape.steps[i, 2]]
        d_x = d_y = 0.0
        if operation == _MULTIPLY:
            value, d_x, d_y = x * y, y, x
        elif operation == _ADD:
            value, d_x, d_y = x + y, 1.0, 1.0
        elif operation == _SUBTRACT:
            value, d_x, d_y = x - y, 1.0, -1.0
        elif operation == _DIVIDE:
            d_x = 1 / y
            value, d_y = x * d_x, -x * d_x * d_x
        elif operation == _POWER:
            value = x ** tape.constants[i]
            d_x = tape.constants[i] * value / x
        elif operation == _EXP:
            value = d_x = np.exp(x)
        elif operation == _LOG:
            value, d_x = np.log(x), 1 / x
        elif operation == _LOG1P:
            value, d_x = np.log1p(x), 1 / (1 + x)
        elif operation == _TANH:
            value = np.tanh(x)
            d_x = 1 - value * value
        else:
            value = tape.constants[i]
        values[len(inputs) + i], slopes[i, 0], slopes[i, 1] = value, d_x, d_y
    return values[tape.outputs], slopes


@njit(cache=True, nogil=True)
def pull_back(tape: Tape, slopes: np.ndarray, d_outputs: np.ndarray, size: int) -> np.ndarray:
    """The gradient for the `size` inputs, from that for the outputs."""
    gradient = np.zeros(size + len(tape.steps))
    for i in range(len(tape.outputs)):
        gradient[tape.outputs[i]] += d_outputs[i]
    for i in range(len(tape.steps) - 1, -1, -1):
        d_value = gradient[size + i]
        if d_value != 0:
            gradient[tape.steps[i, 1]] += d_value * slopes[i, 0]
            gradient[tape.steps[i, 2]] += d_value * slopes[i, 1]
    return gradient[:size]


@njit(cache=True)
def jacobian(tape: Tape, slopes: np.ndarray, size: int) -> np.ndarray:
    """By output and input."""
    rows, unit = np.empty((len(tape.outputs), size)), np.zeros(len(tape.outputs))
    for i in range(len(unit)):
        unit[i] = 1
        rows[i], unit[i] = pull_back(tape, slopes, unit, size), 0
    return rows
