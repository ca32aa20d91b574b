# shellcheck shell=bash disable=SC2016,SC2034
# Shared by the tests of the backends. They judge answers, so they spend next to nothing on timing.
# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

FOURIER_KINDS=c2c,c2c-inverse,r2c,c2r
BRIEFLY=(--max-time 0.001 --repeat 1)

# PoCL's compiler is most of the time of a test that uses it.
export POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable POCL_WORK_GROUP_METHOD=loops

# For a sanitizer build. clFFT deletes objects through a base class without a virtual destructor,
# and the leak checker crashes on the thread-local storage of the compiler that PoCL loads.
export ASAN_OPTIONS=new_delete_type_mismatch=0:intercept_tls_get_addr=0:${ASAN_OPTIONS:-}
export LSAN_OPTIONS=suppressions=$SOURCE/tests/backends/leaks.supp:print_suppressions=0

# succeeds_with BACKEND ARGUMENT...: like `exits 0`, but skips if the backend is absent. Some take
# seconds to load, so that is asked only after a failure.
succeeds_with() {
    fftcompare "${@:2}" >out 2>err && return
    local status=$?
    need_backend "${1%%:*}"
    fail "fftcompare ${*:2} exited $status: $(cat err; head -c 4000 out)"
}

# measure BACKEND ARGUMENT...: a run that has to succeed, with its CSV in `out`.
measure() { succeeds_with "$1" --backend "$1" --io resident "${BRIEFLY[@]}" "${@:2}"; }

all_ok() { every out '$1 == "ok"' status size kind placement precision message; }

conforms() {
    # Freed memory that a sanitizer holds back would look like a leak.
    ASAN_OPTIONS=$ASAN_OPTIONS:quarantine_size_mb=0 succeeds_with "$1" check "$@"
}

kernels_are_right() {
    need_backend "$1"
    "$BUILD/tests/backends/check-device" "$BUILD/backends/$1.so" >out || fail "$(cat out)"
    lacks out '^not ok'
    has out '^1\.\.[1-9]'
}

# need_python MODULE: puts first on the PATH a python3 that has it: $PYTHON, or else the system's.
need_python() {
    local python preload
    [ -z "${EMULATOR:-}" ] || skip "Python is for another machine"
    for python in "${PYTHON:-python3}" /usr/bin/python3 ""; do
        [ -n "$python" ] || skip "no Python has $1"
        python=$("$python" -c "import importlib.util as u, sys
print(u.find_spec('$1').name and sys.executable)" 2>/dev/null) && break
    done
    # A sanitizer's runtime must be loaded first, and finds C++'s only if that is there by then.
    # Python itself never frees all that it has.
    preload=$(ldd "$BUILD/fftcompare" | awk '/libasan/ {
        print "LD_PRELOAD=" $3 ":libstdc++.so.6 ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0" }')
    [ -n "$preload" ] || ! grep -q __asan_init "$BUILD/fftcompare" ||
        skip "Python cannot load an ASan that is linked statically"
    mkdir -p "$SCRATCH/python"
    printf '#!/bin/sh\n%s exec "%s" "$@"\n' "$preload" "$python" >"$SCRATCH/python/python3"
    chmod +x "$SCRATCH/python/python3"
    export PATH=$SCRATCH/python:$PATH
}
