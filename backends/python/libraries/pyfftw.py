"""pyFFTW's FFTW object, with its default planner"""
from __future__ import annotations

from typing import Any

import pyfftw

from fftcompare.abi import KINDS
from fftcompare.calls import Call
from fftcompare.problem import Problem

library = f"pyfftw-{pyfftw.__version__} fftw-{getattr(pyfftw, 'fftw_version', '') or 'unknown'}"
kinds = KINDS
strided = in_place = threads = True


def direction_of(problem: Problem) -> str | list[str]:
    if problem.kind.startswith(("dct", "dst")):
        symmetry = "E" if problem.kind.startswith("dct") else "O"
        shifts = ["00", "10", "01", "11"][int(problem.kind[-1]) - 1]
        return [f"FFTW_R{symmetry}DFT{shifts}"] * len(problem.axes)
    return "FFTW_BACKWARD" if problem.kind in ("c2c-inverse", "c2r") else "FFTW_FORWARD"


def search(problem: Problem, x: Any) -> Any:
    pyfftw.forget_wisdom()  # so that each plan's time is that of a whole search
    y = x if problem.in_place else pyfftw.empty_aligned(problem.output.shape, problem.output.dtype)
    flags = ["FFTW_MEASURE"] + ["FFTW_DESTROY_INPUT"] * (problem.kind == "c2r")
    return pyfftw.FFTW(x, y, problem.axes, direction_of(problem), flags, problem.threads)


def plan(problem: Problem) -> Call:
    """A plan is for one array, which the first call brings."""
    execute: Any = None
    result = None

    def call(x: Any) -> Any:
        nonlocal execute, result
        if execute is None:
            transform = search(problem, x)
            execute, result = transform.execute, transform.output_array
        execute()
        return result

    return call
