"""A problem in the terms of an array library: shapes, strides and axes."""
from __future__ import annotations

from typing import NamedTuple, Sequence

from . import abi

REAL = {"half": "float16", "single": "float32", "double": "float64"}
COMPLEX = {"half": "complex32", "single": "complex64", "double": "complex128"}


class Side(NamedTuple):
    """The input or the output. Strides count elements."""
    dtype: str
    shape: tuple[int, ...]
    strides: tuple[int, ...]

    @property
    def element_bytes(self) -> int:
        return int(self.dtype.lstrip("floatcomplex")) // 8

    @property
    def byte_strides(self) -> tuple[int, ...]:
        return tuple(stride * self.element_bytes for stride in self.strides)

    @property
    def span_bytes(self) -> int:
        return self.element_bytes + sum(
            (length - 1) * stride for length, stride in zip(self.shape, self.byte_strides))

    @property
    def is_dense(self) -> bool:
        return all(length == 1 or stride == dense for length, stride, dense in
                   zip(self.shape, self.strides, dense_strides(self.shape)))

    def transposed(self, order: Sequence[int]) -> Side:
        return Side(self.dtype, tuple(self.shape[axis] for axis in order),
                    tuple(self.strides[axis] for axis in order))


def dense_strides(shape: Sequence[int]) -> tuple[int, ...]:
    strides = [1]
    for length in reversed(shape[1:]):
        strides.insert(0, strides[0] * length)
    return tuple(strides)


class Problem:
    """What a backend's `plan` is given."""

    def __init__(self, given: abi.Problem, threads: int) -> None:
        self.kind = abi.KINDS[given.kind.bit_length() - 1]
        self.precision = abi.PRECISIONS[given.type.bit_length() - 1]
        self.in_place = bool(given.in_place)
        self.size: tuple[int, ...] = tuple(given.n[:given.rank])
        self.batch: int = given.batch
        self.threads = threads
        self.strided = bool(given.layout)
        self.flags: set[str] = set()

        loops = (self.batch // given.group, given.group) if given.group else (self.batch,)
        source = self._side(loops, given.in_, real=self.kind == "r2c", halved=self.kind == "c2r")
        result = self._side(loops, given.out, real=self.kind == "c2r", halved=self.kind == "r2c")
        # The axes are put in the order in which the output lies, as its user would have them.
        order = sorted(range(len(result.shape)), key=lambda axis: -result.strides[axis])
        self.input, self.output = source.transposed(order), result.transposed(order)
        self.axes = tuple(order.index(axis) - len(order) for axis in range(len(loops), len(order)))

    def _side(self, loops: tuple[int, ...], given: abi.Strides, real: bool, halved: bool) -> Side:
        last = self.size[-1]
        shape = (*loops, *self.size[:-1], last // 2 + 1 if halved else last)
        distances = (given.group_distance, given.distance)[-len(loops):]
        strides = (*distances, *given.stride[:len(self.size)])
        is_real = real or self.kind.startswith(("dct", "dst"))
        return Side((REAL if is_real else COMPLEX)[self.precision], shape,
                    strides if self.strided else dense_strides(shape))
