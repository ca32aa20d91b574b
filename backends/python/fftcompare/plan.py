"""Makes a backend's call into a plan, and holds what it returns to what was asked."""
from __future__ import annotations

from typing import Any

from .problem import COMPLEX, REAL, Problem
from .runner import Runner

WIDTHS = {dtype: width for dtypes in (REAL, COMPLEX) for width, dtype in enumerate(dtypes.values())}


def refuse_what_arrays_lack(problem: Problem) -> None:
    if problem.in_place and problem.kind in ("r2c", "c2r"):
        raise NotImplementedError("an array library has no real transform in place")
    if not problem.output.is_dense:
        raise NotImplementedError("an array library leaves no gaps in its result")


def check_result(runner: Runner) -> None:
    """Its memory is going to be read without a further look."""
    shape, wanted = getattr(runner.result, "shape", None), runner.problem.output.shape
    if shape is None:
        raise TypeError(f"the call returned a {type(runner.result).__name__}, not an array")
    if tuple(shape) != wanted:
        raise ValueError(f"the call returned the shape {tuple(shape)}, not {wanted}")


def settle(runner: Runner, takes_strides: bool) -> None:
    """Runs the call once, and flags what its result shows."""
    problem = runner.problem
    runner.run_first()
    check_result(runner)
    result: Any = runner.result
    dtype, wanted = runner.dtype_of(result), problem.output.dtype
    if dtype.startswith("complex") != wanted.startswith("complex"):
        raise TypeError(f"the call returned {dtype}, not {wanted}")
    if WIDTHS.get(dtype, len(REAL)) > WIDTHS[wanted]:
        problem.flags.add("promoted")
    if problem.in_place:
        if not runner.is_packed(result) or (runner.address_of(result)
                                            != runner.address_of(runner.input)):
            raise NotImplementedError("the library does not do this transform in place")
    elif runner.is_in_order(result):
        pass
    elif takes_strides:  # and so does whatever its user does next
        problem.flags.add("reordered")
    else:
        call, put_in_order = runner.call, runner.put_in_order
        runner.call = lambda x: put_in_order(call(x))
        problem.flags.add("adapted")
