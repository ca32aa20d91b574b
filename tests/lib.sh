# shellcheck shell=bash
# Shared by the script tests. A test is a function; `run_tests` runs each one whose name starts
# with test_, under `set -e` in an empty folder, and prints TAP. If EXHAUSTIVE is set, as it is in
# CI, it also runs those that start with exhaustive_. To run some by hand:
#   BUILD=build bash tests/cli/usage.sh test_bad_sizes

SOURCE=$(realpath "${SOURCE:-$(dirname "${BASH_SOURCE[0]}")/..}")
BUILD=$(realpath "${BUILD:-$SOURCE}")
CC=${CC:-cc}
unset FFTCOMPARE_BACKEND_PATH NO_COLOR

# EMULATOR, such as "qemu-aarch64 -L /usr/aarch64-linux-gnu", runs a cross-compiled build.
read -ra PROGRAM <<<"${EMULATOR:-}"
PROGRAM+=("$BUILD/fftcompare")
[ -z "${EMULATOR:-}" ] || export FFTCOMPARE_WORKER_WRAPPER=$EMULATOR

fftcompare() { "${PROGRAM[@]}" "$@"; }

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "$*" >"$SCRATCH/skip"
    exit 77
}

need_command() { command -v "$1" >/dev/null || skip "$1 is not installed"; }

configured() { sed -n "s/^$1 = //p" "$BUILD/Makefile"; }
on_linux_layer() { [ "$(configured SYSTEM_LAYER)" = linux ]; }
need_linux() { on_linux_layer || skip "only the system layer for Linux can do this"; }

# Skips if the backend was not built, or if the machine lacks its device or driver. A plugin that is
# unavailable for any other reason is broken.
need_backend() {
    local said absent='it was not built|no OpenCL (driver|device|platform)|no NVIDIA driver'
    absent+='|no usable NVIDIA GPU|the NVIDIA driver is for|libcuda\.so\.1: cannot open'
    absent+='|no usable AMD GPU|no Vulkan driver|older than Vulkan'
    said=$(fftcompare --backend "$1" --size 8 --dry-run 2>&1 >/dev/null) && return
    [[ $said =~ $absent ]] || fail "$1 is broken: $said"
    skip "$1 is unavailable"
}

# exits STATUS ARGUMENT...: runs fftcompare, leaving its output in the files `out` and `err`.
exits() {
    local want=$1 got=0
    shift
    fftcompare "$@" >out 2>err || got=$?
    [ "$got" = "$want" ] || fail "fftcompare $* exited $got, not $want: $(cat err; head -c 4000 out)"
}

# refuses PATTERN ARGUMENT...: exit status 2, no output, and one line that matches.
refuses() {
    exits 2 "${@:2}"
    has err "$1"
    equal "$(wc -l <err)" 1
    [ ! -s out ] || fail "there is output: $(cat out)"
}

# equal ACTUAL EXPECTED
equal() { [ "$1" = "$2" ] || fail "got '$1', expected '$2'"; }

# has FILE PATTERN, and lacks FILE PATTERN, with extended regular expressions.
has() { grep -Eq -- "$2" "$1" || fail "no /$2/ in $1: $(head -c 4000 "$1")"; }
lacks() { ! grep -Eq -- "$2" "$1" || fail "/$2/ in $1: $(grep -E -- "$2" "$1" | head -c 4000)"; }

# cells FILE COLUMN...: those columns of a CSV, a row a line, joined by "|".
cells() { LC_ALL=C awk -v wanted="${*:2}" -f "$SOURCE/tests/cells.awk" "$1"; }

# column FILE COLUMN: that column on one line.
column() { cells "$1" "$2" | paste -sd' '; }

# every FILE CONDITION COLUMN...: the file has rows, and each meets an awk condition on $1, $2...
every() {
    cells "$1" "${@:3}" >"$SCRATCH/every" || fail "cannot read ${*:3} from $1"
    LC_ALL=C awk -F'|' "!($2) { print; bad = 1 } END { exit bad || NR == 0 }" "$SCRATCH/every" >&2 ||
        fail "not every row of $1 has $2 (${*:3})"
}

run_test() {
    SCRATCH=$(mktemp -d)
    mkdir "$SCRATCH/work"
    (
        set -e
        cd "$SCRATCH/work"
        export XDG_DATA_HOME=$SCRATCH/data
        "$1"
    ) >"$SCRATCH/log" 2>&1 </dev/null
    case $? in
    0) echo "ok - $1" ;;
    77) echo "ok - $1 # SKIP $(cat "$SCRATCH/skip")" ;;
    *)
        echo "not ok - $1"
        sed 's/^/# /' "$SCRATCH/log"
        ;;
    esac
    rm -rf "$SCRATCH"
}

# run_unclaimed FOLDER NAME...: a test is claimed by making a folder of its name there.
run_unclaimed() {
    local name
    for name in "${@:2}"; do
        if mkdir "$1/$name" 2>/dev/null; then run_test "$name"; fi
    done
}

# A script whose tests mostly wait sets IN_PAIRS, and has two of them run at a time.
run_tests() {
    local names=("$@") claims
    [ $# -gt 0 ] || mapfile -t names < <(compgen -A function | grep -E "^(test${EXHAUSTIVE:+|exhaustive})_")
    echo "1..${#names[@]}"
    claims=$(mktemp -d)
    if [ -n "${IN_PAIRS:-}" ]; then
        # In the background a test would ignore Ctrl-C, and in a pipeline it does not.
        { run_unclaimed "$claims" "${names[@]}" >&3 | run_unclaimed "$claims" "${names[@]}"; } 3>&1
    else
        run_unclaimed "$claims" "${names[@]}"
    fi
    rm -r "$claims"
    echo "# seconds: $SECONDS"
}
