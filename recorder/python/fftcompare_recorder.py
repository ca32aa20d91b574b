"""Tells the recorder of the transforms that NumPy, SciPy and PyTorch run on the CPU.

Each library is watched beneath its public functions, which stay as they are. By then the arguments
are checked and the input is padded, and the library's other parts, such as scipy.signal, come the
same way."""
from __future__ import annotations

import ctypes
import os
import sys
from _thread import get_ident
from time import perf_counter_ns

TYPE_CHECKING = False  # importing typing would slow the start of every Python process
if TYPE_CHECKING:
    from typing import Any, Callable, Sequence

# As in core/workload/tally.h.
NUMPY, SCIPY, TORCH = 3, 4, 5
C2C, C2C_INVERSE, R2C, C2R, HC2R = 0, 1, 2, 3, 6
COSINES, SINES = (0, 8, 10, 9, 11), (0, 12, 14, 13, 15)  # by type
PRECISIONS = {2: 0, 4: 1, 8: 2}  # by the bytes of a scalar
LONG_DOUBLE = 4

recorder = ctypes.PyDLL(None)
number_transform = recorder.fftcompare_number
count = recorder.fftcompare_count
count.argtypes = ctypes.c_uint32, ctypes.c_int64
cover = recorder.fftcompare_cover

numbers: dict[Any, int] = {}


def number_of(facts: tuple[int, ...], shape: Sequence[int], axes: Sequence[int],
              strides_in: Sequence[int], strides_out: Sequence[int]) -> int:
    """`shape` is that of the signal. A real transform halves the last of the axes."""
    order = [axis % len(shape) for axis in axes]
    order += [axis for axis in range(len(shape)) if axis not in order]
    flat = [value for axis in order for value in (shape[axis], strides_in[axis], strides_out[axis])]
    return int(number_transform((ctypes.c_uint32 * 5)(*facts), len(axes), len(order) - len(axes),
                                (ctypes.c_int64 * len(flat))(*flat),
                                os.fsencode(sys.executable or "")))


def dense_like(shape: Sequence[int], strides: Sequence[int]) -> list[int]:
    """The strides of an array without gaps, whose axes lie in the order of these."""
    dense, step = [0] * len(shape), 1
    for axis in sorted(range(len(shape)), key=lambda axis: (abs(strides[axis]), -axis)):
        dense[axis] = step
        step *= shape[axis]
    return dense


def output_strides(kind: int, shape: Sequence[int], axes: Sequence[int], given_shape: Sequence[int],
                   strides: Sequence[int]) -> Sequence[int]:
    """Where a real signal's whole spectrum is asked for, half is computed and the rest mirrored."""
    if kind != R2C or given_shape[axes[-1]] != shape[axes[-1]]:
        return strides
    half = list(shape)
    half[axes[-1]] = shape[axes[-1]] // 2 + 1
    return dense_like(half, strides)


def describe_arrays(library: int, kind: int, x: Any, y: Any, axes: Sequence[int],
                    lengths: Sequence[int], in_place: bool, threads: int) -> int:
    shape = list(y.shape)
    for axis, length in zip(axes, lengths):
        shape[axis] = length
    needed = list(shape)
    if kind == C2R:
        needed[axes[-1]] = shape[axes[-1]] // 2 + 1
    padded = any(have < need for have, need in zip(x.shape, needed))
    strides_in = dense_like(needed, y.strides) if padded else [s // x.itemsize for s in x.strides]
    precision = PRECISIONS.get(y.real.itemsize, LONG_DOUBLE)
    strides_out = output_strides(kind, shape, axes, y.shape, [s // y.itemsize for s in y.strides])
    return number_of((library, precision, kind, in_place, threads), shape, axes, strides_in,
                     strides_out)


def note_arrays(ns: int, library: int, kind: int, x: Any, y: Any, axes: tuple[int, ...],
                lengths: tuple[int, ...] = (), in_place: bool = False, threads: int = 1) -> None:
    """`lengths` go with the axes, where the output's shape does not tell them."""
    try:
        key = (library, kind, x.shape, x.strides, x.itemsize, y.shape, y.strides, y.dtype, axes,
               lengths, in_place, threads)
        number = numbers.get(key)
        if number is None:
            number = numbers[key] = describe_arrays(library, kind, x, y, axes, lengths, in_place,
                                                    threads)
    except (AttributeError, TypeError):  # another library's array, which took the call over
        return
    if y.size:
        count(number, ns)


class Passes:
    """One of NumPy's transforms of several axes, while it is under way."""

    def __init__(self, caller: Any, axes: tuple[int, ...]) -> None:
        self.caller, self.axes = caller, axes
        self.lengths: dict[int, int] = {}
        self.ns, self.kind = 0, C2C
        self.input: Any = None

    def add(self, ns: int, kind: int, x: Any, y: Any, axis: int, length: int) -> bool:
        """Whether more are to come."""
        if not self.lengths:
            self.input = x
        self.lengths[axis] = length
        self.ns += ns
        self.kind = max(self.kind, kind)  # a real pass decides it
        if len(self.lengths) < len(self.axes):
            return True
        lengths = tuple([self.lengths[axis] for axis in self.axes])
        note_arrays(self.ns, NUMPY, self.kind, self.input, y, self.axes, lengths, self.input is y)
        return False


def is_within(caller: Any, frame: Any) -> bool:
    """Whether it was called from that code, perhaps through NumPy 1's dispatcher."""
    above = frame.f_back
    return any(one and one.f_code is caller for one in (above, above and above.f_back))


def watch_numpy(module: Any) -> None:
    """It takes one axis at a time. A function of several first settles its axes, and its passes
    are then put together again."""
    raw_fft, cook = module._raw_fft, module._cook_nd_args
    under_way: dict[int, Passes] = {}  # by thread

    def cook_and_note(*arguments: Any, **keywords: Any) -> Any:
        under_way.pop(get_ident(), None)
        shape, axes = cook(*arguments, **keywords)
        dimensions = getattr(arguments[0], "ndim", 0)
        if dimensions and len({axis % dimensions for axis in axes}) == len(axes) > 1:
            under_way[get_ident()] = Passes(sys._getframe(1).f_code, tuple(axes))
        return shape, axes

    def run_and_note(a: Any, n: Any, axis: int, is_real: bool, is_forward: bool, *more: Any,
                     **keywords: Any) -> Any:
        whole = under_way.pop(get_ident(), None)
        start = perf_counter_ns()
        result = raw_fft(a, n, axis, is_real, is_forward, *more, **keywords)
        ns = perf_counter_ns() - start
        kind = (R2C if is_real else C2C) + (not is_forward)
        if not whole or not is_within(whole.caller, sys._getframe(1)):
            note_arrays(ns, NUMPY, kind, a, result, (axis,), (n,), a is result)
        elif whole.add(ns, kind, a, result, axis, n):
            under_way[get_ident()] = whole
        return result

    module._raw_fft, module._cook_nd_args = run_and_note, cook_and_note


def watch_scipy(module: Any) -> None:
    """These are the functions of its extension, which it calls without keywords."""
    def watch(name: str, describe: Callable[..., tuple[int, Any, tuple[int, ...], int]]) -> None:
        function = getattr(module, name)

        def run_and_note(*arguments: Any, **keywords: Any) -> Any:
            start = perf_counter_ns()
            y = function(*arguments, **keywords)
            ns = perf_counter_ns() - start
            try:
                x = arguments[0]
                kind, axes, lengths, threads = describe(*arguments)
                note_arrays(ns, SCIPY, kind, x, y, tuple(axes), lengths, x is y, threads)
            except (IndexError, TypeError):
                count(0, ns)
            return y

        setattr(module, name, run_and_note)

    def lengths_of(x: Any, axes: Sequence[int]) -> tuple[int, ...]:
        return tuple([x.shape[axis] for axis in axes])

    def c2c(x: Any, axes: Any, forward: bool, norm: Any, out: Any, threads: int) -> Any:
        return R2C if x.dtype.kind == "f" else C2C if forward else C2C_INVERSE, axes, (), threads

    watch("c2c", c2c)
    watch("r2c", lambda x, axes, _, __, out, threads: (R2C, axes, lengths_of(x, axes), threads))
    watch("c2r", lambda x, axes, n, _, __, out, threads: (C2R, axes, (), threads))
    watch("dct", lambda x, which, axes, _, out, threads, *__: (COSINES[which], axes, (), threads))
    watch("dst", lambda x, which, axes, _, out, threads, *__: (SINES[which], axes, (), threads))
    watch("r2r_fftpack",
          lambda x, axes, _, forward, __, out, threads: (HC2R - forward, axes, (), threads))


kept: list[Any] = []  # PyTorch drops a kernel along with the object that registered it


def watch_torch(torch: Any) -> None:
    """Every call of its three operators passes a key of its dispatcher that they leave empty, also
    from TorchScript and from a backward pass."""
    keys = torch._C.DispatchKey
    below = torch._C._dispatch_keyset_full_after(keys.BackendSelect)
    library = torch.library.Library("aten", "IMPL")
    kept.append(library)

    def note(ns: int, kind: int, x: Any, y: Any, axes: Sequence[int]) -> None:
        scalar_bytes = y.element_size() // (2 if y.is_complex() else 1)
        facts = (TORCH, PRECISIONS[scalar_bytes], kind, x.data_ptr() == y.data_ptr(),
                 torch.get_num_threads())
        shape = tuple((y if kind == C2R else x).shape)
        key = facts, shape, tuple(axes), x.stride(), y.stride()
        if key not in numbers:
            numbers[key] = number_of(*key[:4], output_strides(kind, shape, axes, y.shape, key[4]))
        count(numbers[key], ns)

    def watch(name: str, overload: str, kind: int) -> None:
        operator = getattr(getattr(torch.ops.aten, name), overload)

        def run_and_note(keyset: Any, x: Any, axes: Any, norm: int, last: Any, **out: Any) -> Any:
            keyset &= below
            if keyset.highestPriorityTypeId() != keys.CPU or not axes:
                return operator.redispatch(keyset, x, axes, norm, last, **out)
            cover(True)
            start = perf_counter_ns()
            try:
                y = operator.redispatch(keyset, x, axes, norm, last, **out)
            finally:
                cover(False)
            note(perf_counter_ns() - start, C2C_INVERSE if kind == C2C and not last else kind, x, y,
                 axes)
            return y

        library.impl(operator, run_and_note, "BackendSelect", with_keyset=True)

    for name, kind in ("_fft_c2c", C2C), ("_fft_r2c", R2C), ("_fft_c2r", C2R):
        watch(name, "default", kind)
        watch(name, "out", kind)


WATCHERS = {"numpy.fft._pocketfft": watch_numpy,
            "scipy.fft._pocketfft.pypocketfft": watch_scipy,
            "scipy.fft._duccfft.pyduccfft": watch_scipy,
            "torch": watch_torch}


class Finder:
    """Leaves the finding to the others, and has a module watched once it has been loaded."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        if name not in WATCHERS:
            return None
        finders = [other for other in sys.meta_path
                   if other is not self and hasattr(other, "find_spec")]
        spec: Any = next(filter(None, (one.find_spec(name, path, target) for one in finders)), None)
        if spec and hasattr(spec.loader, "exec_module"):
            spec.loader = Loader(spec.loader)
        return spec


class Loader:
    def __init__(self, loader: Any) -> None:
        self.loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self.loader, name)

    def exec_module(self, module: Any) -> None:
        name = module.__spec__.name
        module.__loader__ = module.__spec__.loader = self.loader
        self.loader.exec_module(module)
        try:
            WATCHERS[name](module)
        except (AttributeError, RuntimeError, TypeError) as error:
            print(f"fftcompare: cannot watch this version of {name}: {error}", file=sys.stderr)


def start() -> None:
    sys.meta_path.insert(0, Finder())
