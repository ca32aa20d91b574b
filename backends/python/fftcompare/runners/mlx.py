"""MLX's arrays. They cannot view another's memory, so MLX is a device, whose buffers are arrays."""
from __future__ import annotations

import ctypes
from itertools import repeat
from typing import Any

import mlx.core as mx

from .. import abi
from ..errors import reason_of, status_of
from ..problem import Side
from ..runner import Runner

# MLX's builds for CUDA move an array out of the card's memory when the host looks at it.
DEVICES = [mx.gpu] * mx.metal.is_available() + [mx.cpu]


def address_of(array: Any) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(array))


class Buffer:
    def __init__(self, size: int) -> None:
        if size >= 2**33 - 16:
            raise MemoryError("MLX counts the elements of an axis in 31 bits")
        # It has words to spare, since assigning to the whole of an array would share the other's.
        self.words = mx.zeros(size // 8 * 2 + 4, mx.uint32)
        self.is_viewed = False
        mx.eval(self.words)


class Device:
    """The hooks of struct fc_device. The host reaches all its memory, and has one stream to wait
    for. A buffer is the id of a Buffer, or the address of a result."""

    def __init__(self) -> None:
        self.core = abi.Core()
        self.buffers: dict[int, Buffer] = {}
        self.pinned: dict[int, Buffer] = {}
        self.table = table = abi.Device(ctypes.sizeof(abi.Device))
        for name in (field[0] for field in table._fields_ if hasattr(self, field[0])):
            setattr(table, name, type(getattr(table, name))(self.guarded(getattr(self, name))))

    def guarded(self, hook: Any) -> Any:
        def call(*arguments: Any) -> int:
            try:
                hook(*arguments)
            except BaseException as error:
                return int(self.core.fail(status_of(error), b"%s", reason_of(error, "mlx", True)))
            return abi.OK
        return call

    def count(self, core: Any, count: Any) -> None:
        self.core = core.contents
        count[0] = len(DEVICES)

    def inspect(self, index: int, info: Any) -> None:
        known = mx.device_info(mx.Device(DEVICES[index]))
        info[0].type = abi.GPU if DEVICES[index] == mx.gpu else abi.CPU
        info[0].memory_bytes = known.get("max_recommended_working_set_size", 0)
        info[0].uses_host_memory = 1
        info[0].name = known["device_name"].encode()[:127]

    def open(self, index: int) -> None:
        """A call computes nothing until it is evaluated. On the CPU, a queue of results would only
        push each other out of the cache."""
        mx.set_default_device(DEVICES[index])
        self.evaluate = mx.async_eval if DEVICES[index] == mx.gpu else mx.eval

    def close(self) -> None:
        mx.synchronize()

    def alloc(self, size: int, handle: Any) -> None:
        buffer = Buffer(size)
        handle[0] = id(buffer)
        self.buffers[id(buffer)] = buffer

    def release(self, handle: int) -> None:
        del self.buffers[handle]
        mx.clear_cache()

    def pinned_alloc(self, size: int, host: Any) -> None:
        buffer = Buffer(size)
        host[0] = address_of(buffer.words)
        self.pinned[host[0]] = buffer

    def pinned_release(self, host: int) -> None:
        del self.pinned[host]
        mx.clear_cache()

    def queue_create(self, queue: Any) -> None:
        queue[0] = id(self)

    def queue_destroy(self, queue: int) -> None:
        pass

    def finish(self, queue: int) -> None:
        mx.synchronize()

    def start_of(self, handle: int) -> int:
        return address_of(self.buffers[handle].words) if handle in self.buffers else handle

    def upload(self, queue: int, to: int, offset: int, source: int, size: int) -> None:
        mx.synchronize()
        ctypes.memmove(self.start_of(to) + offset, source, size)

    def download(self, queue: int, to: int, source: int, offset: int, size: int) -> None:
        ctypes.memmove(to, self.start_of(source) + offset, size)

    def copy(self, queue: int, to: int, source: int, size: int) -> None:
        """MLX copies, so that the rate is the device's. But it would move a viewed array."""
        target = self.buffers[to]
        if target.is_viewed:
            self.upload(queue, to, 0, self.start_of(source), size)
        else:
            target.words[:size // 4] = self.buffers[source].words[:size // 4]
            mx.async_eval(target.words)


DEVICE = Device()


class MlxRunner(Runner):
    @classmethod
    def load_device(cls, folder: str) -> int:
        return ctypes.addressof(DEVICE.table)

    def view(self, side: Side, address: int) -> Any:
        buffer = DEVICE.buffers[address]
        buffer.is_viewed = True
        array = mx.as_strided(buffer.words.view(getattr(mx, side.dtype)), side.shape, side.strides)
        mx.eval(array)
        return array

    def run(self, count: int) -> None:
        call, x, evaluate = self.call, self.input, DEVICE.evaluate
        self.result = None
        for _ in repeat(None, count - 1):
            evaluate(call(x))
        self.result = call(x)
        evaluate(self.result)

    def run_first(self) -> None:
        self.run(1)
        mx.synchronize()

    def close(self) -> None:
        super().close()
        mx.clear_cache()

    def dtype_of(self, array: Any) -> str:
        return str(array.dtype).rpartition(".")[2]

    def address_of(self, array: Any) -> int:
        return address_of(array)

    def is_packed(self, array: Any) -> bool:
        return self.dtype_of(array) == self.problem.output.dtype and self.is_in_order(array)

    def pack(self, array: Any) -> Any:
        return self.put_in_order(array.astype(getattr(mx, self.problem.output.dtype)))

    def is_in_order(self, array: Any) -> bool:
        return memoryview(array).c_contiguous

    def put_in_order(self, array: Any) -> Any:
        return mx.contiguous(array)


RUNNER = MlxRunner
