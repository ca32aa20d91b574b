"""PyTorch's torch.fft, on the host"""
import torch

from fftcompare.calls import Call, call_of, into_its_input
from fftcompare.problem import Problem

library = f"torch-{torch.__version__}"
arrays = "torch"
strided = in_place = True


def plan(problem: Problem) -> Call:
    call = call_of(torch.fft, problem, ("dim", "dim"))
    if problem.in_place:
        problem.flags.add("adapted")  # out= gets a copy of the result
    return into_its_input(call) if problem.in_place else call
