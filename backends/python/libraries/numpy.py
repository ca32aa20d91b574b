"""NumPy's numpy.fft"""
import numpy.fft

from fftcompare.calls import FUNCTIONS, Call, call_of, into_its_input
from fftcompare.problem import Problem

library = f"numpy-{numpy.__version__}"
strided = True
in_place = int(numpy.__version__.partition(".")[0]) >= 2  # which brought out=


def computes_in_double(kind: str) -> bool:
    """NumPy 2 returns single precision, yet may have cast to double and back. The answer is then
    the double one rounded, to the last bit."""
    function = getattr(numpy.fft, FUNCTIONS[kind])
    x = numpy.sin(numpy.arange(128, dtype="float32") ** 2)
    x = x if kind == "r2c" else x.view("complex64")
    narrow = function(x)
    wide = function(x.astype(numpy.result_type(x, "float64")))
    return bool(numpy.array_equal(narrow, wide.astype(narrow.dtype)))


PROMOTED = set(filter(computes_in_double, FUNCTIONS))  # found now, since plan is timed


def plan(problem: Problem) -> Call:
    if problem.precision == "single" and problem.kind in PROMOTED:
        problem.flags.add("promoted")
    call = call_of(numpy.fft, problem)
    return into_its_input(call) if problem.in_place else call
