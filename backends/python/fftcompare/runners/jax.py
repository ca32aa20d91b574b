"""JAX's arrays on the host."""
from __future__ import annotations

import os
from typing import Any

import jax

from .. import dlpack
from ..calls import Call
from ..problem import Problem, Side, dense_strides
from ..runner import Runner


class JaxArrays(Runner):
    """What the host and the GPU have in common. The call is compiled with jit."""

    device = (dlpack.HOST, 0)

    def __init__(self, problem: Problem, call: Call, queue: int, address: int) -> None:
        jax.config.update("jax_enable_x64", problem.precision == "double")
        super().__init__(problem, jax.jit(call), queue, address)

    def view(self, side: Side, address: int) -> Any:
        if not side.is_dense:
            raise NotImplementedError("JAX's arrays have no strides")
        dense = side._replace(strides=dense_strides(side.shape))
        array = jax.dlpack.from_dlpack(dlpack.Buffer(dense, address, self.device))
        if self.address_of(array) != address:
            raise RuntimeError("JAX copied the input, so it would not see new data")
        return array

    def address_of(self, array: Any) -> int:
        return int(array.unsafe_buffer_pointer())

    def is_in_order(self, array: Any) -> bool:
        return True

    def pack(self, array: Any) -> Any:
        return array.astype(self.problem.output.dtype).block_until_ready()

    def close(self) -> None:
        super().close()
        jax.clear_caches()


class JaxRunner(JaxArrays):
    has_threads = threads_are_fixed = True

    @classmethod
    def open(cls, threads: int) -> None:
        os.environ["PJRT_NPROC"] = os.environ["NPROC"] = str(threads)  # the size of XLA's pools
        jax.config.update("jax_platforms", "cpu")
        jax.devices()

    def run(self, count: int) -> None:
        """Each call is waited for, or several would run at once on different threads."""
        call, x = self.call, self.input
        self.result = None
        for _ in range(count - 1):
            call(x).block_until_ready()
        self.result = call(x).block_until_ready()


RUNNER = JaxRunner
