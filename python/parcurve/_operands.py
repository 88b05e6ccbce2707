"""Keeps other libraries' operators from computing on a batch's raw value.

Python gives `a * b` to `a` first. Some libraries, such as polars, then call int() or numpy.asarray() on an
operand that they do not know, and multiply modulo 2^64, or modulo nothing. They offer no way to decline, as NumPy
does. So those two conversions look at who is calling.
"""

import sys
from types import FrameType

_OPERATORS = frozenset(
    f"__{side}{name}__" for side in ("", "r", "i") for name in ("add", "sub", "mul", "matmul")
)
# An operator converts its operand within a few calls.
_DEPTH = 12


def require_no_foreign_operator(batch: object) -> None:
    """Raises TypeError if the caller is working for an operator that has this batch on its right."""
    frame: FrameType | None = sys._getframe(2)
    for _ in range(_DEPTH):
        if frame is None:
            return
        code = frame.f_code
        if (
            code.co_name in _OPERATORS
            and code.co_argcount == 2
            and frame.f_locals.get(code.co_varnames[1]) is batch
            and frame.f_globals.get("__package__") != __package__
        ):
            raise TypeError(
                f"this operator would not work modulo the curve's order; put the {type(batch).__name__} on its "
                "left, or convert it yourself first"
            )
        frame = frame.f_back
