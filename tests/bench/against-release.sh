#!/usr/bin/env bash
# The time to an answer, against the program of release 0.2.0, which OLD names. large.sh has the
# large problems.
#   OLD=PATH BUILD=build tests/bench/against-release.sh
set -eu
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
export LC_ALL=C
[ -n "${OLD:-}" ] || { echo "Against 0.2.0: OLD is not set, so it is left out" && exit; }
fftcompare --backend cufft --dry-run >/dev/null 2>&1 || { echo "no GPU: left out" && exit; }
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH"

seconds_of() {
    local start=$EPOCHREALTIME
    "$@" --quiet --force --output run.csv
    awk "BEGIN { print $EPOCHREALTIME - $start }"
}

# race TARGET BACKENDS OLD-BACKENDS ARGUMENT...
race() {
    local new old
    new=$(seconds_of fftcompare --backend "$2" "${@:4}")
    old=$(seconds_of "$OLD" --backend "$3" "${@:4}")
    awk -v what="$2 ${*:4}" "BEGIN { printf \"%s: %.1f s against %.1f, or %.2f (target $1)\n\",
        what, $new, $old, $new / $old }"
}

race 0.4 cufft,fftw cufft,fftw:threads=all
race 0.5 cufft,fftw:threads=1 cufft,fftw:threads=1 --preset streaming
race 0.5 torch-cuda torch-cuda --size 1024 --batch 64 --io resident
