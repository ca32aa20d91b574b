"""fftcompare_backend.h for ctypes. A struct that starts with its size may stop short."""
from __future__ import annotations

from ctypes import (CFUNCTYPE, POINTER, Structure, c_char, c_char_p, c_double, c_int, c_uint64,
                    c_void_p)
from typing import Iterable

OK, UNSUPPORTED, NO_DEVICE, NO_MEMORY, FAILED = range(5)
OPTION_PATH, OPTION_THREADS = 4, 5
CPU, GPU = 1, 2
STRIDED, OVERLAPPING, GROUPED = 1, 4, 8

# In the order of their bits.
KINDS = ["c2c", "c2c-inverse", "r2c", "c2r",
         "dct1", "dct2", "dct3", "dct4", "dst1", "dst2", "dst3", "dst4"]
PRECISIONS = ["single", "double", "half"]
RANKS = [1, 2, 3]


def mask_of(chosen: Iterable[object], known: Iterable[object], what: str) -> int:
    bits = {name: 1 << place for place, name in enumerate(known)}
    try:
        return sum({bits[name] for name in chosen})
    except (KeyError, TypeError):
        raise ValueError(f"{what} is {chosen!r}, not a list out of {list(bits)}") from None


class Strides(Structure):
    _fields_ = [("stride", c_uint64 * 3), ("distance", c_uint64), ("group_distance", c_uint64),
                ("imaginary", c_uint64)]


class Problem(Structure):
    _fields_ = [("kind", c_uint64), ("type", c_uint64), ("in_place", c_uint64),
                ("batch", c_uint64), ("rank", c_uint64), ("n", c_uint64 * 3),
                ("layout", c_uint64), ("in_", Strides), ("out", Strides),
                ("group", c_uint64), ("layout_name", c_uint64), ("transposed", c_uint64)]


class Option(Structure):
    _fields_ = [("key", c_char_p), ("type", c_uint64), ("choices", c_char_p),
                ("fallback", c_char_p), ("help", c_char_p)]


class Core(Structure):
    """fail and describe are always given "%s" and one string."""
    _fields_ = [("size", c_uint64),
                ("option", CFUNCTYPE(c_char_p, c_char_p)),
                ("number", CFUNCTYPE(c_double, c_char_p)),
                ("fail", CFUNCTYPE(c_int, c_int, c_char_p, c_char_p)),
                ("describe", CFUNCTYPE(None, c_char_p, c_char_p, c_char_p)),
                ("flag", CFUNCTYPE(None, c_char_p))]


class DeviceInfo(Structure):
    _fields_ = [("size", c_uint64), ("type", c_uint64), ("memory_bytes", c_uint64),
                ("cache_bytes", c_uint64), ("uses_host_memory", c_uint64), ("clock_mhz", c_uint64),
                ("compute_units", c_uint64), ("name", c_char * 128)]


Allocate = CFUNCTYPE(c_int, c_uint64, POINTER(c_void_p))
Release = CFUNCTYPE(None, c_void_p)


class Device(Structure):
    _fields_ = [("size", c_uint64), ("options", POINTER(Option)),
                ("count", CFUNCTYPE(c_int, POINTER(Core), POINTER(c_uint64))),
                ("inspect", CFUNCTYPE(c_int, c_uint64, POINTER(DeviceInfo))),
                ("open", CFUNCTYPE(c_int, c_uint64)), ("close", CFUNCTYPE(None)),
                ("alloc", Allocate), ("release", Release),
                ("queue_create", CFUNCTYPE(c_int, POINTER(c_void_p))), ("queue_destroy", Release),
                ("upload", CFUNCTYPE(c_int, c_void_p, c_void_p, c_uint64, c_void_p, c_uint64)),
                ("download", CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p, c_uint64, c_uint64)),
                ("copy", CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p, c_uint64)),
                ("finish", CFUNCTYPE(c_int, c_void_p)), ("flush", c_void_p),
                ("pinned_alloc", Allocate), ("pinned_release", Release)]


Open = CFUNCTYPE(c_int, POINTER(Core))
Plan = CFUNCTYPE(c_int, POINTER(Problem), c_void_p, c_void_p, c_void_p, POINTER(c_void_p))
Execute = CFUNCTYPE(c_int, c_void_p, c_uint64)
Destroy = CFUNCTYPE(None, c_void_p)
SetThreads = CFUNCTYPE(None, c_uint64)
Result = CFUNCTYPE(c_int, c_void_p, POINTER(c_void_p), POINTER(c_uint64))


class Backend(Structure):
    _fields_ = [("size", c_uint64), ("problem_size", c_uint64), ("needs_revision", c_uint64),
                ("name", c_char_p), ("summary", c_char_p),
                ("kinds", c_uint64), ("types", c_uint64), ("ranks", c_uint64),
                ("options", POINTER(Option)), ("device", c_void_p),
                ("open", Open), ("close", c_void_p),
                ("plan", Plan), ("execute", Execute), ("destroy", Destroy),
                ("layouts", c_uint64), ("set_threads", SetThreads), ("lend_threads", c_void_p),
                ("result", Result)]
