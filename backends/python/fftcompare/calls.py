"""The call that a user writes, for the libraries that copy numpy.fft's or scipy.fft's names."""
from __future__ import annotations

from functools import partial
from typing import Any, Callable

from .problem import Problem

Call = Callable[[Any], Any]

FUNCTIONS = {"c2c": "fft", "c2c-inverse": "ifft", "r2c": "rfft", "c2r": "irfft"}


def call_of(module: Any, problem: Problem, axis_words: tuple[str, str] = ("axis", "axes"),
            **arguments: Any) -> Call:
    """Only arguments that differ from the defaults are passed, since each takes time."""
    kind, several = problem.kind, len(problem.axes) > 1
    name = FUNCTIONS.get(kind, kind[:-1])
    if kind not in FUNCTIONS and not kind.endswith("2"):
        arguments["type"] = int(kind[-1])
    if kind in ("c2c-inverse", "c2r"):
        problem.flags.add("scaled")
    if kind == "c2r":
        arguments["s" if several else "n"] = problem.size if several else problem.size[0]
    if several:
        arguments[axis_words[1]] = problem.axes
    elif problem.axes != (-1,):
        arguments[axis_words[0]] = problem.axes[0]
    function: Call = getattr(module, name + "n" * several)
    if arguments:
        function = partial(function, **arguments)
    return function


def into_its_input(call: Callable[..., Any]) -> Call:
    return lambda x: call(x, out=x)


JAX_KINDS = [*FUNCTIONS, "dct2", "dct3"]


def jax_call_of(jax: Any, problem: Problem) -> Call:
    """Its only dct3 is the inverse of dct2."""
    if problem.kind == "dct3":
        problem.flags.add("scaled")
        return partial(jax.scipy.fft.idctn, axes=problem.axes)
    return call_of(jax.numpy.fft if problem.kind in FUNCTIONS else jax.scipy.fft, problem)
