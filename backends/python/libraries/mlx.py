"""Apple's MLX, on a Mac's GPU or on the CPU"""
import mlx.core

from fftcompare.calls import Call, call_of
from fftcompare.problem import Problem

library = f"mlx-{mlx.core.__version__}"
arrays = "mlx"
precisions = ["single"]
strided = True


def plan(problem: Problem) -> Call:
    return call_of(mlx.core.fft, problem)
