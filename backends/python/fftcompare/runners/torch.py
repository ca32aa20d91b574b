"""PyTorch's tensors on the host."""
from __future__ import annotations

from typing import Any

import torch

from .. import dlpack
from ..problem import Side
from ..runner import Runner


class Tensors(Runner):
    """What the host and the GPU have in common."""

    device = (dlpack.HOST, 0)

    def view(self, side: Side, address: int) -> Any:
        return torch.from_dlpack(dlpack.Buffer(side, address, self.device))

    def dtype_of(self, array: Any) -> str:
        return str(array.dtype).rpartition(".")[2]

    def address_of(self, array: Any) -> int:
        return int(array.data_ptr())

    def is_packed(self, array: Any) -> bool:
        return array.dtype is getattr(torch, self.problem.output.dtype) and self.is_in_order(array)

    def pack(self, array: Any) -> Any:
        return self.put_in_order(array.to(getattr(torch, self.problem.output.dtype)))

    def is_in_order(self, array: Any) -> bool:
        return array.is_contiguous() and not array.is_conj()

    def put_in_order(self, array: Any) -> Any:
        return array.contiguous().resolve_conj()


class TorchRunner(Tensors):
    has_threads = uses_openmp = True
    threads_in_force = 0

    def run(self, count: int) -> None:
        if TorchRunner.threads_in_force != self.problem.threads:
            TorchRunner.threads_in_force = self.problem.threads
            torch.set_num_threads(self.problem.threads)
        Runner.run(self, count)


RUNNER = TorchRunner
