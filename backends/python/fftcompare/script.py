"""Reads a backend's file."""
from __future__ import annotations

import importlib
import os
import platform
import sys
from types import ModuleType
from typing import Callable

from . import abi
from .calls import FUNCTIONS, Call
from .problem import Problem
from .runner import Runner

ARRAYS = ["numpy", "torch", "torch-cuda", "cupy", "jax", "jax-cuda", "mlx"]
SHIPPED = os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(__file__))), "libraries")


def run_file(path: str) -> ModuleType:
    # A user's file imports its neighbours, as any script can. Ours would hide their libraries.
    if os.path.dirname(os.path.realpath(path)) != SHIPPED:
        sys.path.insert(0, os.path.dirname(path))
    module = sys.modules["fftcompare_backend"] = ModuleType("fftcompare_backend")
    module.__file__ = path
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec", dont_inherit=True), vars(module))
    return module


def runner_for(arrays: str) -> type[Runner]:
    if arrays not in ARRAYS:
        raise ValueError(f"arrays is {arrays!r}, not one of {ARRAYS}")
    importlib.import_module(arrays.partition("-")[0])
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    module = importlib.import_module(".runners." + arrays.replace("-", "_"), __package__)
    sys.dont_write_bytecode = before
    runner: type[Runner] = module.RUNNER
    return runner


class Script:
    """What the file defines, with the defaults for what it leaves out."""

    def __init__(self, path: str) -> None:
        defined = vars(run_file(path))
        if not callable(defined.get("plan")):
            raise ValueError(f"{os.path.basename(path)} defines no function plan(problem)")
        self.plan: Callable[[Problem], Call] = defined["plan"]
        self.name = os.path.splitext(os.path.basename(path))[0]
        self.summary = (defined["__doc__"] or "").strip().partition("\n")[0]
        self.library = f"{defined.get('library', self.name)} (Python {platform.python_version()})"
        self.kinds = abi.mask_of(defined.get("kinds", FUNCTIONS), abi.KINDS, "kinds")
        self.types = abi.mask_of(defined.get("precisions", ["single", "double"]), abi.PRECISIONS,
                                 "precisions")
        self.ranks = abi.mask_of(defined.get("ranks", abi.RANKS), abi.RANKS, "ranks")
        self.takes_strides = bool(defined.get("strided"))
        self.takes_in_place = bool(defined.get("in_place"))
        self.runner = runner_for(defined.get("arrays", "numpy"))
        self.has_threads = bool(defined.get("threads")) or self.runner.has_threads
