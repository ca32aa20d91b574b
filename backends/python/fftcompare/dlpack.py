"""A buffer of the worker's as a DLPack producer, which a library views without copying it."""
from __future__ import annotations

import ctypes
from ctypes import PYFUNCTYPE, c_char_p, c_int32, c_int64, c_uint8, c_uint16, c_uint64, c_void_p

from .problem import Side

HOST, CUDA = 1, 2
FLOAT, COMPLEX = 2, 5
CAPSULE_NAME = b"dltensor"


class ManagedTensor(ctypes.Structure):
    """A DLManagedTensor, followed by the two arrays that it points to."""
    _fields_ = [("data", c_void_p), ("device_type", c_int32), ("device_id", c_int32),
                ("ndim", c_int32), ("code", c_uint8), ("bits", c_uint8), ("lanes", c_uint16),
                ("shape", c_void_p), ("strides", c_void_p), ("byte_offset", c_uint64),
                ("manager", c_void_p), ("deleter", c_void_p),
                ("own_shape", c_int64 * 5), ("own_strides", c_int64 * 5)]


new_capsule = PYFUNCTYPE(ctypes.py_object, c_void_p, c_char_p, c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi))
# A library may free its view later and on another thread, so the deleter must not need the GIL.
allocate = PYFUNCTYPE(c_void_p, ctypes.c_size_t)(("PyMem_RawMalloc", ctypes.pythonapi))
DELETER = ctypes.cast(ctypes.pythonapi.PyMem_RawFree, c_void_p)


class Buffer:
    def __init__(self, side: Side, address: int, device: tuple[int, int]) -> None:
        self.side, self.address, self.device = side, address, device

    def __dlpack_device__(self) -> tuple[int, int]:
        return self.device

    def __dlpack__(self, **wishes: object) -> object:
        side, size = self.side, ctypes.sizeof(ManagedTensor)
        block = allocate(size)
        tensor = ManagedTensor(
            self.address, *self.device, len(side.shape),
            COMPLEX if "complex" in side.dtype else FLOAT, 8 * side.element_bytes, 1,
            block + ManagedTensor.own_shape.offset, block + ManagedTensor.own_strides.offset,
            0, None, DELETER, side.shape, side.strides)
        ctypes.memmove(block, ctypes.byref(tensor), size)
        return new_capsule(block, CAPSULE_NAME, None)
