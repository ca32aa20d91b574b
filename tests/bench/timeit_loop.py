"""Prints the microseconds of one complex single-precision transform in a timeit loop.

    timeit_loop.py BACKEND

It says when it is ready, and then measures once for each line of its input, such as
"c2c-inverse 64x64x64:axes=1".
It shares no code with the backends: these are the lines that a user would write.
"""
from __future__ import annotations

import ctypes
import functools
import os
import statistics
import sys
import timeit
from typing import Any, Callable

import numpy

M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4

# The set-up, the timed statement, and the wait that ends a loop.
JIT = ("import jax, functools; x = jax.numpy.array(data); "
       "f = jax.jit(functools.partial(jax.numpy.fft.{fft}{axis}))")
LOOPS = {
    "numpy": ("import numpy; x = data", "numpy.fft.{fft}(x{axis})", ""),
    "scipy": ("import scipy.fft; x = data", "scipy.fft.{fft}(x{axis})", ""),
    "torch": ("import torch; torch.set_num_threads(1); x = torch.tensor(data)",
              "torch.fft.{fft}(x{dim})", ""),
    "torch-cuda": ("import torch; x = torch.tensor(data).cuda()", "torch.fft.{fft}(x{dim})",
                   "torch.cuda.synchronize()"),
    "cupy": ("import cupy; x = cupy.array(data)", "cupy.fft.{fft}(x{axis})",
             "cupy.cuda.Device().synchronize()"),
    "jax": (JIT, "f(x).block_until_ready()", ""),
    "jax-cuda": (JIT, "f(x)", "f(x).block_until_ready()"),
}


def loop_of(backend: str, kind: str, array: str) -> Callable[[int], float]:
    """It takes a count, and gives the seconds for each call."""
    lengths, _, axis = array.partition(":axes=")
    shape = [int(length) for length in lengths.split("x")]
    last = int(axis) == len(shape) - 1
    words = {"fft": "fft" if kind == "c2c" else "ifft", "axis": "" if last else f", axis={axis}",
             "dim": "" if last else f", dim={axis}"}
    setup, statement, wait = (text.format(**words) for text in LOOPS[backend])
    noise = numpy.random.default_rng(1).standard_normal((*shape, 2), "float32")
    names: dict[str, Any] = {"data": noise.view("complex64").reshape(shape)}
    exec(setup + f"; {statement}" * 10 + f"; {wait}", names)
    timer, ending = timeit.Timer(statement, globals=names), timeit.Timer(wait, globals=names)
    return lambda count: (timer.timeit(count) + ending.timeit(1)) / (count + wait.count("f(x)"))


def main(backend: str) -> None:
    # As in a program that has run for long, results cost no page faults.
    ctypes.CDLL(None).mallopt(M_MMAP_MAX, 0)
    ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, -1)
    if backend == "jax":
        os.environ.update(JAX_PLATFORMS="cpu", PJRT_NPROC="1", NPROC="1")
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    kept_loop = functools.cache(functools.partial(loop_of, backend))
    kept_loop("c2c", "1x8:axes=1")
    print("ready", flush=True)
    for line in sys.stdin:
        seconds_each, count = kept_loop(*line.split()), 1
        while seconds_each(count) * count < (5e-3 if LOOPS[backend][2] else 5e-4):
            count *= 2
        loops: list[float] = []
        while len(loops) < 5 or sum(loops) * count < 0.03:
            loops.append(seconds_each(count))
        print(f"{1e6 * statistics.median(loops):.3f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
