"""NumPy's arrays, which SciPy and most other libraries for the host take."""
from __future__ import annotations

import ctypes
from typing import Any

import numpy

from ..problem import Side
from ..runner import Runner


class NumpyRunner(Runner):
    @classmethod
    def open(cls, threads: int) -> None:
        numpy.seterr(all="ignore")  # calibration overflows on purpose

    def view(self, side: Side, address: int) -> Any:
        memory = (ctypes.c_char * side.span_bytes).from_address(address)
        return numpy.ndarray(side.shape, side.dtype, memory, strides=side.byte_strides)

    def address_of(self, array: Any) -> int:
        return int(array.ctypes.data)


RUNNER = NumpyRunner
