"""Prints a C file that compiles only if abi.py agrees with the plugin header."""
from __future__ import annotations

import ctypes
from typing import Any

from fftcompare import abi

STRUCTS = {"fc_strides": abi.Strides, "fc_problem": abi.Problem, "fc_option": abi.Option,
           "fc_core": abi.Core, "fc_backend": abi.Backend, "fc_device": abi.Device,
           "fc_device_info": abi.DeviceInfo}
BITS = [[kind.upper().replace("-", "_") for kind in abi.KINDS],
        [{"single": "F32", "double": "F64", "half": "F16"}[name] for name in abi.PRECISIONS],
        [f"{rank}D" for rank in abi.RANKS]]
# Under -Wconversion, each of these suits only its own sort of parameter. Any other is a pointer.
VALUES = {ctypes.c_int: "integer", ctypes.c_uint64: "count", ctypes.c_double: "number"}


def holds(condition: str) -> None:
    print(f'_Static_assert({condition}, "abi.py differs");')


def call(member: str, function: Any) -> None:
    arguments = ", ".join(VALUES.get(sort, "pointer") for sort in function._argtypes_)
    result = VALUES.get(function._restype_, "text") + " = " if function._restype_ else ""
    print(f"{result}{member}({arguments});")


def main() -> None:
    print('#include "fftcompare_backend.h"\n#include <stddef.h>')
    print("void f(int integer, uint64_t count, double number, void *pointer, const char *text) {")
    for name, value in vars(abi).items():
        if name.isupper() and isinstance(value, int):
            holds(f"FC_{name} == {value}")
    for names in BITS:
        for place, name in enumerate(names):
            holds(f"FC_{name} == {1 << place}")
    for tag, mirror in STRUCTS.items():
        for name, sort, *_ in mirror._fields_:
            member = f"((struct {tag} *)pointer)->{name.rstrip('_')}"
            holds(f"offsetof(struct {tag}, {name.rstrip('_')}) == {getattr(mirror, name).offset}")
            holds(f"sizeof {member} == {ctypes.sizeof(sort)}")
            if hasattr(sort, "_argtypes_"):
                call(member, sort)
        if not hasattr(mirror, "size"):
            holds(f"sizeof(struct {tag}) == {ctypes.sizeof(mirror)}")
    print("}")


if __name__ == "__main__":
    main()
