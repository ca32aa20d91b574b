"""The timed loop, and what it has to know about a library's arrays."""
from __future__ import annotations

from abc import ABC, abstractmethod
from itertools import repeat
from typing import Any

from .calls import Call
from .problem import Problem, Side


class Runner(ABC):
    """One plan: a call, its input, and its latest result."""

    has_threads = False  # whether the arrays' library has a number of threads of its own
    threads_are_fixed = False  # whether that holds for the whole process
    uses_openmp = False

    @classmethod
    def load_device(cls, folder: str) -> int | None:
        """The address of a struct fc_device, or None on the host."""
        return None

    @classmethod
    def open(cls, threads: int) -> None:
        pass

    def __init__(self, problem: Problem, call: Call, queue: int, address: int) -> None:
        self.problem, self.call = problem, call
        self.input = self.view(problem.input, address)
        self.result: Any = None

    def run(self, count: int) -> None:
        """As in a timeit loop, each result is dropped before the next is allocated."""
        call, x = self.call, self.input
        self.result = None
        for _ in repeat(None, count - 1):
            call(x)
        self.result = call(x)

    def run_first(self) -> None:
        """These libraries plan and compile in their first call."""
        self.run(1)

    def close(self) -> None:
        """A library's caches are emptied too, so that the next plan is a new one and its memory
        is free for other backends."""
        del self.result, self.input, self.call

    def dtype_of(self, array: Any) -> str:
        return str(array.dtype)

    @abstractmethod
    def view(self, side: Side, address: int) -> Any:
        """An array on the worker's buffer, not a copy of it."""

    @abstractmethod
    def address_of(self, array: Any) -> int:
        pass

    def is_packed(self, array: Any) -> bool:
        """Whether it lies as the output would."""
        return bool(array.dtype == self.problem.output.dtype and self.is_in_order(array))

    def pack(self, array: Any) -> Any:
        """A copy that does."""
        return array.astype(self.problem.output.dtype, order="C")

    def is_in_order(self, array: Any) -> bool:
        """Whether it is row-major, whatever its type."""
        return bool(array.flags.c_contiguous)

    def put_in_order(self, array: Any) -> Any:
        return array.copy(order="C")
