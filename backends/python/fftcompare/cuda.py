"""The device layer of the C backends, so that transfers and stages are the same for all."""
from __future__ import annotations

import ctypes
import os

from .errors import Unavailable


class Cuda:
    """Load it after the array library has loaded its own CUDA runtime, which it then shares."""

    def __init__(self, folder: str) -> None:
        try:
            library = ctypes.CDLL(os.path.join(folder, "libcudalayer.so"))
        except OSError as error:
            raise Unavailable("it needs the CUDA of the cufft backend, and 'fftcompare list cufft' "
                              f"says what to install: {error}")
        library.fftcompare_cuda_device.restype = ctypes.c_void_p
        library.fftcompare_cuda_stream.restype = ctypes.c_void_p
        self.library = library
        self.table: int = library.fftcompare_cuda_device()

    def index(self) -> int:
        """Of the device that the worker opened."""
        return int(self.library.fftcompare_cuda_index())

    def stream_of(self, queue: int) -> int:
        return int(self.library.fftcompare_cuda_stream(ctypes.c_void_p(queue)))

    def wait_for(self, queue: int) -> None:
        if self.library.fftcompare_cuda_finish(ctypes.c_void_p(queue)):
            raise RuntimeError("the GPU failed in the work before the transform")
