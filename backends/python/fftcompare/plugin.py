"""The table of hooks that the worker calls. No exception gets past them into C."""
from __future__ import annotations

import ctypes
import os
import traceback
from itertools import count
from typing import Any

from . import abi
from .errors import reason_of, status_of
from .plan import check_result, refuse_what_arrays_lack, settle
from .problem import Problem
from .runner import Runner
from .script import Script

PYTHON_OPTION = abi.Option(b"python", abi.OPTION_PATH, None, None,
                           b"the interpreter, if not that of fftcompare's environment or the PATH")
THREADS_OPTION = abi.Option(b"threads", abi.OPTION_THREADS, None, b"1", b"the most threads to use")


class Plugin:
    def __init__(self, path: str, folder: str) -> None:
        self.path = path
        self.cpus = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
        # SciPy's pool would go by OMP_NUM_THREADS, and so overrule workers=. This lifts the limit.
        os.environ["DUCC0_NUM_THREADS"] = "0"
        self.script = script = Script(path)
        self.core = abi.Core()
        self.threads = 1
        self.runners: dict[int, Runner] = {}
        self.handles = count(1)
        options = [PYTHON_OPTION] + [THREADS_OPTION] * script.has_threads
        self.table = abi.Backend(
            size=ctypes.sizeof(abi.Backend), problem_size=ctypes.sizeof(abi.Problem),
            name=script.name.encode(errors="replace"), summary=script.summary.encode(),
            kinds=script.kinds, types=script.types, ranks=script.ranks,
            options=(abi.Option * (len(options) + 1))(*options),
            device=script.runner.load_device(folder),
            open=abi.Open(self.open), plan=abi.Plan(self.plan), execute=abi.Execute(self.execute),
            destroy=abi.Destroy(self.destroy), result=abi.Result(self.result),
            layouts=(abi.STRIDED | abi.OVERLAPPING | abi.GROUPED) * script.takes_strides)
        if script.has_threads and not script.runner.threads_are_fixed:
            self.table.set_threads = abi.SetThreads(self.set_threads)

    def fail(self, error: BaseException, for_row: bool = True) -> int:
        status = status_of(error)
        if status == abi.FAILED:
            traceback.print_exc()
        return int(self.core.fail(status, b"%s", reason_of(error, self.path, for_row)))

    def open(self, core: Any) -> int:
        self.core = core.contents
        try:
            self.threads = int(self.core.number(b"threads")) or 1
            self.core.describe(b"library", b"%s", self.script.library.encode())
            # An OpenMP runtime that an import brought along may have bound this thread to one CPU,
            # which the threads of any other pool would inherit.
            if self.cpus and not self.script.runner.uses_openmp:
                os.sched_setaffinity(0, self.cpus)
            self.script.runner.open(self.threads)
        except BaseException as error:
            return self.fail(error, for_row=False)
        return abi.OK

    def set_threads(self, threads: int) -> None:
        self.threads = threads

    def plan(self, given: Any, queue: int, source: int, unused: int, handle: Any) -> int:
        number = next(self.handles)
        try:
            problem = Problem(given.contents, self.threads)
            if problem.in_place and not self.script.takes_in_place:
                raise NotImplementedError(f"{self.script.name} has no transform in place")
            refuse_what_arrays_lack(problem)
            if not self.table.device:  # what was left there may be slow to compute with
                ctypes.memset(source, 0, problem.input.span_bytes)
            runner = self.script.runner(problem, self.script.plan(problem), queue, source)
            self.runners[number] = runner
            settle(runner, self.script.takes_strides)
            self.core.flag(" ".join(sorted(problem.flags)).encode())
        except BaseException as error:
            status = self.fail(error)
            if number in self.runners and status != abi.FAILED:  # which ends the process
                self.destroy(number)
            return status
        handle[0] = number
        return abi.OK

    def execute(self, number: int, times: int) -> int:
        try:
            self.runners[number].run(times)
        except BaseException as error:
            return self.fail(error)
        return abi.OK

    def result(self, number: int, buffer: Any, repacked: Any) -> int:
        try:
            runner = self.runners[number]
            check_result(runner)
            if not runner.is_packed(runner.result):
                runner.result = runner.pack(runner.result)
                repacked[0] = 1
            buffer[0] = runner.address_of(runner.result)
        except BaseException as error:
            return self.fail(error)
        return abi.OK

    def destroy(self, number: int) -> None:
        self.runners.pop(number).close()
