"""PyTorch's torch.fft, through CUDA"""
import warnings

import torch

from fftcompare.calls import Call, call_of, into_its_input
from fftcompare.problem import Problem

library = f"torch-{torch.__version__}"
arrays = "torch-cuda"
precisions = ["half", "single", "double"]
strided = in_place = True

warnings.filterwarnings("ignore", "ComplexHalf support is experimental")


def plan(problem: Problem) -> Call:
    if problem.precision == "half" and any(n & (n - 1) for n in problem.size):
        raise NotImplementedError("PyTorch does half precision only for powers of two")
    call = call_of(torch.fft, problem, ("dim", "dim"))
    if problem.in_place:
        problem.flags.add("adapted")  # out= gets a copy of the result
    return into_its_input(call) if problem.in_place else call
