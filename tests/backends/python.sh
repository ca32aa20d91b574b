# shellcheck shell=bash disable=SC2016
# Backends that are Python files: how they are found and started, and what becomes of their faults.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=tests/release/common.sh
. "$SOURCE/tests/release/common.sh"

TINY=(--size 8 --batch 2 --io resident "${BRIEFLY[@]}")

test_abi_py_agrees_with_the_header() {
    need_python ctypes
    PYTHONPATH=$SOURCE/backends/python python3 -B "$SOURCE/tests/backends/python_abi.py" >abi.c
    has abi.c 'offsetof\(struct fc_backend, result\)'
    $CC -std=c11 -fsyntax-only -Wconversion -Werror -I "$SOURCE/core" abi.c
}

test_a_missing_interpreter_says_what_to_do() {
    exits 1 --backend naive,numpy:python=./none "${TINY[@]}"
    has err "numpy is unavailable: './none' did not start as a Python.*install Python.*python=PATH"
    equal "$(cells out backend status)" "naive|ok"
}

test_a_moved_prefix_works_and_is_not_written_to() {
    need_python numpy
    install_build
    mv "$SCRATCH/root" "moved prefix"
    find "moved prefix" | sort >before
    PROGRAM=("$(find "$PWD/moved prefix" -name fftcompare-slurm -printf %h)/fftcompare")
    PYTHONDONTWRITEBYTECODE='' exits 0 --backend numpy "${TINY[@]}"
    all_ok
    find "moved prefix" | sort | diff before -
    exits 0 list numpy
    has out "moved prefix/.*/libraries/numpy.py"
}

test_they_run_only_when_named() {
    mkdir bin
    printf '#!/bin/sh\ntouch "%s/started"\n' "$PWD" >bin/python3
    chmod +x bin/python3
    export PATH=$PWD/bin:$PATH
    exits 0 list
    for name in numpy scipy torch torch-cuda cupy jax jax-cuda mlx pyfftw; do
        has out "^$name: .*only when named"
    done
    exits 0 --size 8 --dry-run
    [ ! -e started ] || fail "Python was started"
    exits 0 list numpy
    [ -e started ] || fail "the python3 on the PATH was not started"
}

# In each repeat, neither file gets past its first lines until the other has begun.
test_interpreters_start_side_by_side() {
    need_python numpy
    cat >one.py <<'END'
import os, time, numpy
with open("starts", "a") as starts:
    starts.write("x")
while os.path.getsize("starts") % 2:
    time.sleep(0.01)
plan = lambda _: numpy.fft.fft
END
    cp one.py two.py
    exits 0 --backend one.py,two.py --size 8 --batch 2 --max-time 0.001 --repeat 2 --timeout 30
    equal "$(column out repeats)" "2 2"
    equal "$(cat starts)" xxxx
}

need_room_for_a_spare() {
    need_python numpy
    (($(nproc) > 1 && $(awk '/MemAvailable/ { print $2 }' /proc/meminfo) > 10 << 20)) ||
        skip "there is no room for a spare interpreter"
}

test_a_later_repeat_s_interpreter_starts_with_the_first() {
    need_room_for_a_spare
    cat >early.py <<'END'
import os, numpy
def note(what):
    with open("log", "a") as log:
        log.write(f"{what} {os.getpid()}\n")
note("import")
def plan(problem):
    if problem.size == (8,):
        note("plan")
    return numpy.fft.fft
END
    exits 0 --backend early.py --size 8 --batch 2 --max-time 0.001 --repeat 2
    equal "$(cut -d' ' -f1 log | paste -sd' ')" "import import plan plan"
    equal "$(grep plan log | sort -u | wc -l)" 2
}

test_a_file_that_only_one_process_can_import_still_runs() {
    need_room_for_a_spare
    cat >alone.py <<'END'
import fcntl, numpy
lock = open("lock", "w")
fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
plan = lambda _: numpy.fft.fft
END
    exits 0 --backend alone.py --size 8 --batch 2 --max-time 0.001 --repeat 2
    equal "$(cells out status repeats)" "ok|2"
}

test_a_file_that_cannot_be_used_says_why() {
    need_python numpy
    echo 'import no_such_fft.core' >missing.py
    echo 'plan = (' >syntax.py
    echo 'kinds = ["c2c"]' >planless.py
    printf 'kinds = ["fft"]\ndef plan(problem): pass\n' >kind.py
    printf 'arrays = "lists"\ndef plan(problem): pass\n' >arrays.py
    exits 0 list missing.py,syntax.py,planless.py,kind.py,arrays.py
    has out "has no module 'no_such_fft'; install no_such_fft for it, or .*python=PATH"
    has out 'SyntaxError: .*syntax.py, line 1'
    has out 'planless.py defines no function plan'
    has out "kinds is \['fft'\], not a list out of \['c2c', "
    has out "arrays is 'lists', not one of"
    refuses "unknown backend 'none.py': there is no such file" --backend none.py
}

test_each_fault_has_its_row() {
    need_python numpy
    cat >faults.py <<'END'
import functools
import numpy
def late(x, calls=[]):
    calls.append(1)
    return numpy.fft.fft(x) if len(calls) < 5 else 1 / 0
def plan(problem):
    kept = functools.cache(lambda: [])
    def remembering(x):
        if x.any() and not kept():
            kept().append(numpy.fft.fft(x))
        return kept()[0] if kept() else x
    if problem.size == (2,):
        raise NotImplementedError("not 2")
    return {3: late, 4: numpy.fft.ifft, 5: numpy.fft.fft, 6: lambda x: x[:, 1:], 7: lambda x: None,
            8: lambda x: numpy.empty(1 << 50), 9: remembering, 10: abs}[problem.size[0]]
END
    exits 1 --backend faults.py --size 2..10+1 --batch 2 --precision double "${BRIEFLY[@]}"
    equal "$(column out status)" "unsupported failed wrong ok failed failed no-memory wrong failed"
    has out ',not 2,'
    has out 'in execute: faults.py, line 5: ZeroDivisionError: division by zero'
    has out 'returned the shape \(2, 5\), not \(2, 6\)'
    has out 'returned a NoneType, not an array'
    has out 'returned float64, not complex128'
}

test_a_file_is_found_by_name_and_imports_its_neighbours() {
    need_python numpy
    mkdir plugins
    echo 'from numpy.fft import fft' >plugins/neighbour.py
    printf 'import neighbour\nlibrary = "mine-2"\nplan = lambda _: neighbour.fft\n' >plugins/mine.py
    FFTCOMPARE_BACKEND_PATH=plugins exits 0 --backend mine "${TINY[@]}" --placement out,in
    equal "$(cells out backend status | paste -sd' ')" "mine|ok mine|unsupported"
    every out '$1 ~ /^mine-2 \(Python 3\./' library
}

test_a_wider_result_is_flagged_and_repacked_only_for_a_further_stage() {
    need_python scipy
    printf 'import scipy.fft\nplan = lambda _: lambda x: scipy.fft.fft(x.astype("c16"))\n' >wide.py
    exits 0 --backend wide.py,scipy "${TINY[@]}" --work fft,power
    all_ok
    cells out backend work flags | sed -E 's/ ?(noisy|busy|throttled)//g; s/\| /|/' >found
    equal "$(sort found | paste -sd,)" \
        "scipy|fft|,scipy|power|,wide|fft|promoted,wide|power|adapted promoted"
}

# The fake device does nothing until it is waited for, so a download happens after execute is over.
test_a_download_reads_the_result_where_it_lies() {
    need_python numpy
    cat >device.py <<END
import ctypes, numpy
from fftcompare import abi
from fftcompare.runners.numpy import RUNNER
entry = ctypes.CDLL("$BUILD/tests/plugins/fake.so").fftcompare_backend_v1
entry.restype = ctypes.POINTER(abi.Backend)
device, start, run = entry().contents.device, RUNNER.__init__, RUNNER.run
hooks = ctypes.cast(device, ctypes.POINTER(ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)))
finish = hooks[13]
RUNNER.load_device = lambda folder: device
RUNNER.__init__ = lambda self, *given: setattr(self, "queue", given[2]) or start(self, *given)
RUNNER.run = lambda self, count: finish(self.queue) or run(self, count)
plan = lambda _: numpy.fft.fft
END
    exits 0 --backend device.py --size 8 --batch 2 --precision double --io input,roundtrip \
        --lanes 1,3 "${BRIEFLY[@]}"
    equal "$(column out status)" "ok ok ok ok"
}

# with_scale FLAG EXPRESSION: runs a file whose inverse is that.
with_scale() {
    printf 'import numpy\ndef plan(problem):\n    problem.flags.add("%s")\n    return lambda x: %s\n' \
        "$2" "$3" >scale.py
    exits "$1" --backend scale.py,naive --size 12 --batch 2 --precision double "${BRIEFLY[@]}" \
        --kind c2c-inverse "${@:4}"
}

test_a_scale_is_allowed_only_as_it_was_declared() {
    need_python numpy
    with_scale 0 plain 'numpy.fft.ifft(x, norm="forward")'
    with_scale 0 scaled 'numpy.fft.ifft(x)'
    every out '$1 < 1e-15 && $2 != "" && $2 < 1e-15' error_l2 cross_error
    with_scale 1 plain 'numpy.fft.ifft(x)'
    has out "scaled by 1/N; .* or flagged 'scaled'"
    with_scale 1 scaled 'numpy.fft.ifft(x, norm="forward")'
    has out "flagged 'scaled', but it is not"
    with_scale 1 scaled 'numpy.fft.fft(x, norm="forward")' --kind c2c
    has out 'scaled by 1/N'
}

# A twiddle factor that should be zero is about 2^-54, and its product with the data must be normal.
test_data_in_place_keeps_clear_of_both_ends_of_the_range() {
    need_python scipy
    cat >range.py <<'END'
import numpy, scipy.fft
in_place = True
def plan(problem):
    problem.flags.add("scaled")
    function = scipy.fft.fft if problem.kind == "c2c" else scipy.fft.ifft
    def call(x):
        with open(problem.kind, "a") as log:
            print(int(numpy.frexp(abs(x).max())[1]) if numpy.isfinite(x).all() else 999, file=log)
        return function(x, overwrite_x=True)
    return call
END
    exits 0 --backend range.py --size 16384 --batch 1 --kind c2c,c2c-inverse --placement in \
        "${BRIEFLY[@]}"
    lacks out zeros
    for kind in c2c c2c-inverse; do
        sort -n $kind | sed -n '1p;$p' | paste -sd' ' >ends
        awk '{ exit $1 < -50 || $2 > 120 }' ends || fail "$kind went to the powers $(cat ends)"
    done
    awk '$1 > 90 { high = 1 } END { exit !high }' c2c-inverse || fail "the inverse started low"
}

test_a_result_in_another_order_is_copied_on_the_clock_or_flagged() {
    need_python numpy
    printf 'import numpy\nplan = lambda _: lambda x: numpy.asfortranarray(numpy.fft.fft(x))\n' >view.py
    { cat view.py; echo 'strided = True'; } >strided.py
    exits 0 --backend view.py,strided.py "${TINY[@]}" --precision double
    all_ok
    every out '($1 == "view") == ($2 ~ /adapted/) && ($1 == "strided") == ($2 ~ /reordered/)' \
        backend flags
}

test_results_cost_no_page_faults_and_their_memory_goes_with_the_case() {
    need_linux
    need_python numpy
    ! grep -q __asan_init "$BUILD/fftcompare" || skip "ASan has an allocator of its own"
    cat >heap.py <<'END'
import numpy, resource
def plan(problem):
    with open("resident", "a") as log:
        print(int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize() >> 20, file=log)
    def call(x):
        before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
        if problem.size == (8,):
            bytearray(64 << 20)
            with open("faults", "a") as log:
                print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before, file=log)
        return numpy.fft.fft(x)
    return call
END
    exits 0 --backend heap.py --size 8,16 --batch 1 "${BRIEFLY[@]}"
    [ "$(tail -n 1 faults)" -lt 16 ] || fail "page faults: $(xargs <faults)"
    [ $(($(tail -n 1 resident) - $(head -n 1 resident))) -lt 32 ] || fail "MB: $(xargs <resident)"
}

test_a_row_does_not_name_the_folder() {
    need_python numpy
    mkdir "jo smith"
    cat >"jo smith/lost.py" <<'END'
import os
def plan(problem):
    if problem.size == (2,):
        open(os.path.join(os.path.dirname(os.path.abspath(__file__)), "table.npy"))
    if problem.size == (3,):
        raise RuntimeError(f"1/2 of {os.path.abspath(__file__)} and /srv/smith/lib.so: no")
    import no_such_fft
END
    exits 1 --backend "$PWD/jo smith/lost.py" --size 2,3,4 --batch 1 "${BRIEFLY[@]}"
    cells out message >messages
    has messages "lost.py, line 4: FileNotFoundError: .*: 'table.npy'"
    has messages 'RuntimeError: 1/2 of lost.py and lib.so: no'
    has messages "in plan: python[0-9.]* has no module"
    lacks messages smith
}

test_check_names_alignment_only_if_that_can_be_why_it_crashed() {
    need_python numpy
    cat >aligned.py <<'END'
import numpy, os
def plan(problem):
    def call(x):
        y = numpy.fft.rfft(x)
        if len(y) > 1 and 8 * y.shape[1] % 16 or problem.size == (12,):
            os.abort()
        return y
    return call
END
    exits 1 check aligned.py --size 64,12 --kind r2c --precision single
    has out '^crashed +r2c single out 64 .*suspect alignment: .* the others to 8$'
    has out '^crashed +r2c single out 12 .*\)$'
}

run_tests "$@"
