#!/usr/bin/env bash
# The rows of FFTW and of PyTorch beside a device, over the best bare loop with any number of
# threads. DEVICE names the other backend, and ROWS a file of `DEVICE,fftw` that is there already.
# shellcheck disable=SC2016
set -eu
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
export LC_ALL=C
DEVICE=${DEVICE:-cufft} ROWS=${ROWS:+$(realpath "$ROWS")}
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH"
COUNTS=$(nproc)
for ((count = 512; count > 0; count /= 2)); do ((count >= $(nproc))) || COUNTS+=" $count"; done

rows_of() { cells "$1" backend size batch time_us threads_used | tr '|' ' ' | sed -n "s/^$2 //p"; }

# Takes lines of the size, the batch, our time and threads, and the loop's time and name.
summarise() {
    awk '{ ratio = $3 / $5; sum += ratio; if (ratio > worst) worst = ratio
            printf "%7d x %-3d %9.1f us on %2d; bare %9.1f, %s %s: %.2f\n", $1, $2, $3, $4, $5, $6, $7, ratio }
        END { printf "mean %.2f (target: at most 1.1), worst %.2f (at most 1.5)\n", sum / NR, worst }'
}

# bare LIBRARY THREADS SIZE BATCH
bare() { OMP_NUM_THREADS=$2 "./$1" "wisdom-$3" "${@:2}" | awk -v way="$1 $2" '{ print $2, way }'; }

# Fewer threads are tried until they lose by more than waking threads can cost. The fastest of many
# noisy times is too low, so the winner is measured again.
best_loop() {
    local count library threads
    : >tried
    for count in $COUNTS; do
        bare omp "$count" "$@" >>tried
        ((count == 1)) || bare threads "$count" "$@" >>tried
        awk 'NR <= 2 && (!top || $1 < top) { top = $1 } { last[NR % 2] = $1 }
            END { exit !(NR > 2 && last[0] > 1.3 * top + 50 && last[1] > 1.3 * top + 50) }' tried && break
    done
    read -r _ library threads < <(sort -g tried)
    for _ in 1 2 3; do bare "$library" "$threads" "$@"; done | sort -g | sed -n 2p
}

build_bare() {
    $CC -O2 -DBLOCK_SECONDS=2e-3 "$SOURCE/tests/bench/bare-threads.c" -o "$1" "-lfftw3f_$1" -lfftw3f
}

middle_of() { cut -d' ' -f"$1" pairs | sort -g | sed -n 3p; }

# Two of FFTW's searches can be far apart, and so can two moments of a host. Here both programs have
# one plan, on all the cores, and take turns.
same_plan() {
    local size batch
    build_bare omp
    for size in 4096 8192 131072 262144; do
        for batch in 1 16; do
            for _ in 1 2 3 4 5; do
                fftcompare --backend "fftw:force-threads=all:wisdom=wisdom-$size" --size $size \
                    --batch $batch --repeat 1 --max-time 0.04 --quiet --force --output one.csv
                echo "$(cells one.csv time_us) $(bare omp "$(nproc)" $size $batch)"
            done >pairs
            echo "$size $batch $(middle_of 1) $(nproc) $(middle_of 2) omp $(nproc)"
        done
    done | summarise
}

fftw_rows() {
    local size batch ours
    build_bare omp
    build_bare threads
    [ -n "$ROWS" ] || fftcompare --backend "$DEVICE,fftw" --quiet --output "${ROWS:=fftw.csv}"
    rows_of "$ROWS" fftw | while read -r size batch ours; do
        echo "$size $batch $ours $(best_loop "$size" "$batch")"
    done | summarise
}

# shellcheck disable=SC2086
torch_loop() { printf '%s\n' {2048,8192,65536}\ {4,16,64} | "${PYTHON:-python3}" "$SOURCE/tests/bench/torch_loop.py" $COUNTS; }

# The host's speed drifts, so the loop runs before and after.
torch_rows() {
    torch_loop >before
    fftcompare --backend "$DEVICE,torch:python=${PYTHON:-python3}" --io resident --no-energy --quiet \
        --size 2048,8192,65536 --batch 4,16,64 --output torch.csv
    torch_loop | paste -d' ' before - | awk '{ print ($1 + $4) / 2, $2, $3 "," $6 }' >loops
    rows_of torch.csv torch | paste -d' ' - loops | summarise
}

[ $# -gt 0 ] || set -- fftw_rows same_plan torch_rows
for part; do
    echo "$part, over a bare loop"
    "$part"
done
