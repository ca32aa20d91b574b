"""torch_loop.py THREADS...: for each size and batch on its input, prints the microseconds of
torch.fft.fft on the best of those numbers of threads, and that number."""
from __future__ import annotations

import ctypes
import statistics
import sys
import timeit
from typing import Any

import torch

M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4


def microseconds(data: Any, threads: int) -> float:
    torch.set_num_threads(threads)
    timer = timeit.Timer(lambda: torch.fft.fft(data))
    count = int(4e-3 / (timer.timeit(10) / 10)) + 1
    return 1e6 * statistics.median(timer.repeat(8, count)) / count


# As in a program that has run for long, results cost no page faults.
ctypes.CDLL(None).mallopt(M_MMAP_MAX, 0)
ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, -1)
for line in sys.stdin:
    size, batch = map(int, line.split())
    x = torch.randn(batch, size, dtype=torch.complex64)
    best = min(map(int, sys.argv[1:]), key=lambda threads: microseconds(x, threads))
    print(statistics.median(microseconds(x, best) for _ in range(3)), "torch", best)
