"""Exceptions as a hook's status and reason."""
from __future__ import annotations

import os
import re
import sys
import traceback

from . import abi

# Each library has an exception of its own for it, and JAX only a word in its message.
OUT_OF_MEMORY = ("OutOfMemoryError", "RESOURCE_EXHAUSTED", "can't allocate memory",
                 "CUFFT_ALLOC_FAILED", "malloc] ")


class Unavailable(Exception):
    """The backend cannot be used on this machine. The message says why, and what to do."""


def status_of(error: BaseException) -> int:
    if isinstance(error, NotImplementedError):
        return abi.UNSUPPORTED
    if isinstance(error, MemoryError) or any(word in repr(error) for word in OUT_OF_MEMORY):
        return abi.NO_MEMORY
    return abi.NO_DEVICE if isinstance(error, Unavailable) else abi.FAILED


def without_folders(text: str, script: str) -> str:
    """Results get passed on, and a folder tends to hold its owner's name."""
    known = {os.path.dirname(os.path.abspath(script)), os.path.dirname(os.path.realpath(script)),
             os.path.abspath(os.curdir), os.path.expanduser("~"), sys.prefix} - {"/"}
    for folder in sorted(known, key=len, reverse=True):  # these may have spaces in them
        text = re.sub(re.escape(folder) + r"(?![\w.-])", "/...", text)
    text = re.sub(r"""(['"])/[^'"]*/(?=[^'"]*\1)""", r"\1", text)
    return re.sub(r"(?<![\w)/])/(?:[^\s/]+/)+", "", text)


def reason_of(error: BaseException, script: str, for_row: bool = False) -> bytes:
    """One line, which for a fault gives the place in the backend's file if there is one."""
    if isinstance(error, ModuleNotFoundError) and error.name:
        text = (f"{sys.executable} has no module '{error.name}'; install "
                f"{error.name.partition('.')[0]} for it, or name another Python with python=PATH")
    elif isinstance(error, (NotImplementedError, Unavailable)) and str(error):
        text = str(error)
    else:
        lines = [line for frame, line in traceback.walk_tb(error.__traceback__)
                 if frame.f_code.co_filename == script]
        place = f"{os.path.basename(script)}, line {lines[-1]}: " if lines else ""
        text = f"{place}{type(error).__name__}: {error}"
    if for_row:
        text = without_folders(text, script)
    return " ".join(text.split()).encode(errors="replace")
