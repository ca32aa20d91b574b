"""CuPy's arrays. A lane's queue is made its current stream."""
from __future__ import annotations

from typing import Any
from weakref import WeakValueDictionary

import cupy

from ..calls import Call
from ..cuda import Cuda
from ..problem import Problem, Side
from ..runner import Runner


class Lane:
    """A queue, which the two plans of a convolution share."""

    def __init__(self, cuda: Cuda, queue: int) -> None:
        self.stream = cupy.cuda.ExternalStream(cuda.stream_of(queue), cuda.index())
        self.transformed = cupy.cuda.Event(disable_timing=True)


class CupyRunner(Runner):
    cuda: Cuda
    lanes: WeakValueDictionary[int, Lane] = WeakValueDictionary()
    current: Lane | None = None

    @classmethod
    def load_device(cls, folder: str) -> int:
        cupy.cuda.nvrtc.getVersion()  # loads the NVRTC that it was installed with
        cls.cuda = Cuda(folder)
        return cls.cuda.table

    @classmethod
    def open(cls, threads: int) -> None:
        cupy.cuda.Device(cls.cuda.index()).use()
        cupy.empty(1)  # or the first plan would pay for starting it

    def __init__(self, problem: Problem, call: Call, queue: int, address: int) -> None:
        self.lane = self.lanes[queue] = self.lanes.get(queue) or Lane(self.cuda, queue)
        super().__init__(problem, call, queue, address)

    def view(self, side: Side, address: int) -> Any:
        # CuPy copies an input that is a view of another array, so this is made in one step.
        memory = cupy.cuda.UnownedMemory(address, side.span_bytes, None, self.cuda.index())
        return cupy.ndarray(side.shape, side.dtype, cupy.cuda.MemoryPointer(memory, 0),
                            None if side.is_dense else side.byte_strides)

    def use_stream(self) -> None:
        """All streams share CuPy's cached plan and its work area, so transforms take turns."""
        previous, CupyRunner.current = CupyRunner.current, self.lane
        self.lane.stream.use()
        if previous and previous is not self.lane:
            self.lane.stream.wait_event(previous.transformed)

    def run(self, count: int) -> None:
        if CupyRunner.current is not self.lane:
            self.use_stream()
        Runner.run(self, count)
        if len(self.lanes) > 1:
            self.lane.transformed.record(self.lane.stream)

    def run_first(self) -> None:
        super().run_first()
        cupy.cuda.Device().synchronize()  # cuFFT fills its tables on another stream

    def address_of(self, array: Any) -> int:
        return int(array.data.ptr)

    def pack(self, array: Any) -> Any:
        self.use_stream()
        return super().pack(array)

    def close(self) -> None:
        super().close()
        del self.lane
        CupyRunner.current = None
        cupy.cuda.Stream.null.use()
        cupy.fft.config.get_plan_cache().clear()
        cupy.get_default_memory_pool().free_all_blocks()


RUNNER = CupyRunner
