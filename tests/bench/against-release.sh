#!/usr/bin/env bash
# The time to an answer, against the program of release 0.1.0, which OLD names.
#   OLD=PATH BUILD=build tests/bench/against-release.sh
set -eu
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
export LC_ALL=C
[ -n "${OLD:-}" ] || { echo "Against 0.1.0: OLD is not set, so it is left out" && exit; }
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH"

median() { sort -g | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'; }

# run NAME PROGRAM ARGUMENT...: adds to NAME.seconds, and to NAME.rows each FFTW row's place and time.
run() {
    local start=$EPOCHREALTIME
    "${@:2}" --quiet --force --output run.csv 2>>warnings
    awk "BEGIN { print $EPOCHREALTIME - $start }" >>"$1.seconds"
    cells run.csv backend time_us | awk -F'|' '$1 == "fftw" { print NR, $2 }' >>"$1.rows"
}

# The median over the rows of how far the runs lie from their own median, in percent.
spread() {
    local place middle
    cut -d' ' -f1 "$1.rows" | sort -u | while read -r place; do
        middle=$(sed -n "s/^$place //p" "$1.rows" | median)
        sed -n "s/^$place //p" "$1.rows" |
            awk -v m="$middle" '{ d = 100 * ($1 / m - 1); sum += d < 0 ? -d : d } END { print sum / NR }'
    done | median
}

# race TARGET ROUNDS NEW-ARGUMENTS ARGUMENT...: 0.1.0 does not get the NEW-ARGUMENTS.
race() {
    local round new
    read -ra new <<<"$3"
    rm -f {old,new}.{seconds,rows}
    for ((round = 0; round < $2; round++)); do
        run old "$OLD" "${@:4}"
        run new fftcompare "${@:4}" "${new[@]}"
    done
    echo "${*:4} $3"
    printf '  wall time %.2f times that of 0.1.0 (target %s): %.2f s against %.2f\n' \
        "$(paste {new,old}.seconds | awk '{ print $1 / $2 }' | median)" "$1" \
        "$(median <new.seconds)" "$(median <old.seconds)"
    paste {new,old}.rows | awk '{ sum += log($2 / $4) } END {
        printf "  FFTW rows take %.3f times as long (target at most 1.05)\n", exp(sum / NR) }'
    (($2 == 1)) || printf '  spread between runs %.2f%% against %.2f%% (target no more)\n' \
        "$(spread new)" "$(spread old)"
}

race 0.7 "${ROUNDS:-25}" '--repeat 1' --backend fftw:planner=estimate --size 2^4..2^20 --batch 1
fftcompare --backend cufft --dry-run >/dev/null 2>&1 || { echo "no GPU: the rest is left out" && exit; }
race 0.8 1 '' --backend cufft,fftw
race 1 1 '' --backend cufft,fftw --preset streaming
race 1 1 '' --backend cufft,fftw --preset 3d
