#!/usr/bin/env bash
# The time and memory that large problems take, against the program of release 0.2.0, which OLD
# names. Without OLD, only this program's figures are printed. CASES chooses: host, gpu or both.
#   OLD=PATH BUILD=build tests/bench/large.sh
# shellcheck disable=SC2016
set -eu
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
export LC_ALL=C
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH"

# Each process's own memory, and the shared memory once: the most that any of them has mapped.
kilobytes_of() {
    local pid files=()
    for pid in "$1" $(cat "/proc/$1"/task/*/children); do files+=("/proc/$pid/status"); done
    cat "${files[@]}" | awk '/^RssAnon/ { own += $2 } /^RssShmem/ && $2 > shared { shared = $2 }
        END { print own + shared }'
}

# run NAME PROGRAM ARGUMENT...: NAME.figures gets its seconds, peak megabytes and two worst errors.
run() {
    local start=$EPOCHREALTIME pid
    "${@:2}" --no-energy --force --output "$1.csv" 2>"$1.said" &
    pid=$!
    while kill -0 $pid; do
        kilobytes_of $pid
        sleep 0.05
    done >"$1.memory" 2>/dev/null
    wait $pid || fail "$(cat "$1.said" "$1.csv")"
    cells "$1.csv" error_l2 error_max | awk -F'|' -v start="$start" -v end="$EPOCHREALTIME" \
        -v peak="$(sort -n "$1.memory" | tail -n 1)" '$1 > l2 { l2 = $1 } $2 > max { max = $2 }
        END { print end - start, peak / 1024, l2, max }' >"$1.figures"
}

# race TARGET ARGUMENT...
race() {
    echo "${*:2}"
    run new "${PROGRAM[@]}" "${@:2}"
    awk '{ printf "  %.1f s, %.0f MB, error_l2 %s, error_max %s\n", $1, $2, $3, $4 }' new.figures
    sed -n 's/.*\(of which .*verifying\).*/  \1/p' new.said
    [ -n "${OLD:-}" ] || return 0
    run old "$OLD" "${@:2}"
    paste new.figures old.figures | awk -v target="$1" '{
        printf "  over 0.2.0: time %.2f (target %s), memory %.2f (target at most 1), ", $1 / $5,
            target, $2 / $6
        printf "errors %.2f and %.2f (target 0.9 to 1.1)\n", $3 / $7, $4 / $8 }'
}

if [[ ${CASES:-host} == *host* ]]; then
    host=(--backend fftw:planner=estimate --precision double --repeat 1)
    race 0.5 "${host[@]}" --size 1200 --batch 20000
    race 0.5 "${host[@]}" --size 300x280x270 --batch 1
fi
[[ ${CASES:-gpu} == *gpu* ]] || exit 0
fftcompare --backend cufft --dry-run >/dev/null 2>&1 || { echo "no GPU: the rest is left out" && exit; }
race 0.25 --backend cufft --size 1024x1024x1024 --batch 1 --io resident --repeat 1
race 0.15 --backend cufft,vkfft-cuda --kind r2c --precision double --size 1152 --batch 178958 \
    --placement in,out --io resident --repeat 2
