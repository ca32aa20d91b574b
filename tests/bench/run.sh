#!/usr/bin/env bash
# `make bench`: fftcompare against bare C loops, run alternately. It prints figures beside their
# targets and judges nothing. To run some parts: make bench PARTS='fftw_loop wall_time'
set -eu
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
export LC_ALL=C
ROUNDS=${ROUNDS:-25}
FFTW=fftw:planner=estimate
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH"

measure() { fftcompare --quiet --no-energy --io resident --force --output run.csv "$@" 2>>warnings; }
median() { sort -g | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'; }
has_gpu() { fftcompare --backend cufft --dry-run >/dev/null 2>&1 || { echo "no GPU: left out" && false; }; }
seconds_of() { { TIMEFORMAT=%R && time "$@" >timed; } 2>&1; }

# against_loop BACKEND PROGRAM PLACEMENT BATCH SIZE..., in the layout that LAYOUT names
against_loop() {
    local backend=$1 bare=$BUILD/tests/bench/$2 placement=$3 batch=$4 round place=0 size
    shift 4
    for ((round = 0; round < ROUNDS; round++)); do
        "$bare" "$placement" "$batch" "$@" | cut -d' ' -f2 >theirs
        measure --backend "$backend" --placement "$placement" --layout "${LAYOUT:-contiguous}" \
            --batch "$batch" --size "$(IFS=, && echo "$*")"
        cells run.csv time_us | paste - theirs | awk '{ print NR, $1 / $2 }'
    done >pairs
    for size; do
        place=$((place + 1))
        awk -v place=$place '$1 == place { print $2 }' pairs | sort -g |
            awk -v name="$size x $batch $placement" '{ v[NR] = $1 } END {
                low = int(NR / 2 - 0.98 * sqrt(NR)); if (low < 1) low = 1
                printf "%20s: median of %d pairs %.3f (interval %.3f to %.3f)\n", name, NR,
                    (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2, v[low], v[NR + 1 - low] }'
    done
}

# A shared machine's speed changes within seconds and differs between cores. So the two sides take
# their turns one size at a time, on one core.
fftw_loop() (
    echo "Reported time over a bare fftwf_execute loop (target 0.97 to 1.03)"
    taskset -pc "$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)" $BASHPID >/dev/null
    for placement in out in; do
        for size in 16 64 1024 65536; do against_loop $FFTW bare-fftw $placement 1 $size; done
    done
    echo "The same, with FFTW's scratch block kept between executions on both sides"
    export LD_PRELOAD=$BUILD/tests/bench/kept-block.so
    for size in 64 1024; do against_loop $FFTW bare-fftw in 1 $size; done
)

# On a card the bare loop itself differs by up to 6% from one process to the next, so a few pairs
# tell nothing.
cufft_loop() {
    echo "Reported time over a bare cufftExecC2C loop (target 0.97 to 1.03)"
    has_gpu || return 0
    against_loop cufft bare-cufft out 1 16 64 1024 65536
    against_loop cufft bare-cufft in 1 16 64 1024 65536
}

cufft_batches() {
    echo "The same in batches (target 0.95 to 1.05)"
    has_gpu || return 0
    against_loop cufft bare-cufft out 64 1024 262144
    against_loop cufft bare-cufft out 131072 1024
}

cufft_layouts() (
    echo "The same in each layout that cuFFT takes (target 0.95 to 1.05)"
    has_gpu || return 0
    for LAYOUT in contiguous channels overlap=50 strides=2/1; do
        export LAYOUT
        echo "$LAYOUT"
        against_loop cufft bare-cufft out 1024 1024 16384
    done
)

vulkan_loop() {
    echo "Reported time over a bare VkFFT loop on Vulkan (target 0.9 to 1.1)"
    if ! measure --backend vkfft-vulkan --size 2 --batch 1 || [ "$(cells run.csv device_type)" != gpu ]; then
        echo "no GPU: left out" && return
    fi
    against_loop vkfft-vulkan bare-vkfft-vulkan out 1 1024 65536
    against_loop vkfft-vulkan bare-vkfft-vulkan out 64 1024 262144
}

cufft_tail() {
    echo "50,000 serial round trips of 1024 x 64: median, 99%, 99.9% and worst, in us"
    has_gpu || return 0
    for _ in 1 2 3; do
        echo "bare loop: $("$BUILD/tests/bench/bare-cufft-trips" 1024 64 50000)"
        fftcompare --quiet --no-energy --backend cufft --size 1024 --batch 64 --io roundtrip \
            --tail 50000 --repeat 1 >tail.csv 2>>warnings
        echo "--tail:    $(cells tail.csv latency_{p50,p99,p999,max}_us | tr '|' ' ')"
    done
}

field() { awk -v f="$1" -v place="$2" '$1 == place { print $f }' pairs | median; }

# The median over sizes of how far the runs lie from their own median.
spread() {
    local place middle
    for place in {1..17}; do
        middle=$(field "$1" "$place")
        awk -v f="$1" -v place="$place" -v m="$middle" \
            '$1 == place { d = 100 * ($f / m - 1); sum += d < 0 ? -d : d; n++ } END { print sum / n }' pairs
    done | median
}

wall_time() {
    echo "2^4..2^20, verified, over an unverified best of 8 blocks (target at most 1.0, no more spread)"
    local sizes=() power round theirs ours
    for power in {4..20}; do sizes+=($((1 << power))); done
    : >ratios
    for ((round = 0; round < ROUNDS; round++)); do
        theirs=$(seconds_of "$BUILD/tests/bench/bare-fftw" out 1 "${sizes[@]}")
        cut -d' ' -f1 timed >theirs
        ours=$(seconds_of measure --backend $FFTW --size 2^4..2^20 --batch 1 --repeat 1)
        awk "BEGIN { print $ours / $theirs }" >>ratios
        cells run.csv time_us time_min_us | tr '|' ' ' | paste - theirs | awk '{ print NR, $0 }'
    done >pairs
    printf 'wall time ratio %.2f; spread between runs: time_us %.2f%%, time_min_us %.2f%%, baseline %.2f%%\n' \
        "$(median <ratios)" "$(spread 2)" "$(spread 3)" "$(spread 4)"
}

count_verdicts() {
    measure --backend "$FFTW,$1" --size 8..4096 --batch 1..10+1
    fftcompare compare run.csv --baseline 1 --csv >verdicts.csv
    cells verdicts.csv verdict | grep -Ec "^($2)" || true
}

verdicts() {
    echo "Verdicts in 100 cases"
    echo "the same backend twice: a winner in $(count_verdicts $FFTW 'faster|slower') (target at most 5)"
    export WRAPPED=$BUILD/backends/fftw.so
    echo "one 10% slower: called slower in $(count_verdicts "$BUILD/tests/plugins/wrapper.so:planner=estimate" slower) (target at least 90)"
}

reruns() {
    echo "Verdicts between the runs of one command"
    local sweep=(--backend fftw --size '2^6..2^17' --batch '1,4')
    ! has_gpu >/dev/null || sweep=(--backend cufft --io resident)
    bash "$SOURCE/tests/bench/reruns.sh" measure runs "${sweep[@]}" 2>>warnings
    bash "$SOURCE/tests/bench/reruns.sh" judge runs
}

against_release() { bash "$SOURCE/tests/bench/against-release.sh"; }

large_problems() { CASES=host,gpu bash "$SOURCE/tests/bench/large.sh"; }

# Prints the proportional set size of a run and its workers, in MiB, for as long as it lasts.
follow_memory() {
    "${PROGRAM[@]}" --quiet --no-energy --io resident --force --output run.csv "$@" 2>>warnings &
    local run=$! pid
    while kill -0 $run 2>/dev/null; do
        for pid in $run $(pgrep -P $run); do cat "/proc/$pid/smaps_rollup"; done 2>/dev/null |
            awk '/^Pss:/ { sum += $2 } END { if (sum) print sum / 1024 }'
        sleep 0.05
    done
    wait $run
}

peak_memory() {
    echo "Peak memory of all processes at 2^24 points (target at most 7 x 128 + 64 = 960 MiB)"
    local placement
    for placement in out in; do
        follow_memory --backend $FFTW --size 2^24 --batch 1 --placement $placement | sort -g | tail -n 1 |
            xargs printf "$placement of place: %.0f MiB\n" | sed 's/^in of/in/'
    done
}

# many_cases BACKEND SIZES: each size in batches of 1 to 100.
many_cases() {
    local start=$EPOCHREALTIME rows
    follow_memory --backend "$1" --size "$2" --batch 1..100+1 --max-time 0.001 >memory
    rows=$(($(wc -l <run.csv) - 1))
    awk -v rows=$rows -v seconds="$(awk "BEGIN { print $EPOCHREALTIME - $start }")" '{ v[NR] = $1 } END {
        printf "%5d cases: %.1f ms a case; %.1f MiB a fifth of the way in, %.1f near the end\n",
            rows, 1e3 * seconds / rows, v[int(NR * 0.2)], v[int(NR * 0.95)] }' memory
}

flatness() {
    echo "Time and host memory over many cases (target flat)"
    many_cases $FFTW 4..84+40
    many_cases $FFTW 4..91+3
}

# A run on the card is followed from outside.
device_flatness() {
    echo "Device memory over ${CASES:-10000} cases (target flat)"
    has_gpu || return 0
    nvidia-smi --query-gpu=memory.used --format=csv,noheader,nounits --loop-ms=500 >device-memory &
    local watcher=$!
    many_cases cufft "1..$((${CASES:-10000} / 100))+1"
    kill $watcher
    awk '{ v[NR] = $1 } END { printf "device: %d MiB a fifth of the way in, %d near the end\n", v[int(NR * 0.2)], v[int(NR * 0.9)] }' device-memory
}

verifying_share() {
    echo "The default cufft,fftw sweep (target: at most 20% on verifying)"
    has_gpu || return 0
    fftcompare --backend cufft,fftw --force --output run.csv 2>&1 | tail -n 1
}

threads() {
    local backend
    for backend in fftw mkl; do
        echo "$backend:threads=all over one thread"
        fftcompare --backend $backend --dry-run >/dev/null 2>&1 ||
            { echo "not here: left out" && continue; }
        bash "$SOURCE/tests/bench/threads.sh" $backend
    done
}

recording() {
    echo "What record adds to an execution (target under 50 ns)"
    fftcompare record --force --output recorded.csv -- "$BUILD/tests/bench/recorded"
}

all_cores() { ! has_gpu || bash "$SOURCE/tests/bench/all-cores.sh"; }

advice() { bash "$SOURCE/tests/bench/advise.sh"; }

programs() { bash "$SOURCE/tests/bench/programs.sh"; }

python_loop() { bash "$SOURCE/tests/bench/python.sh"; }

fusion() { bash "$SOURCE/tests/bench/fusion.sh"; }

ranks() { bash "$SOURCE/tests/bench/ranks.sh"; }

million_rows() { bash "$SOURCE/tests/bench/million-rows.sh"; }

export BUILD
[ $# -gt 0 ] || set -- fftw_loop cufft_loop cufft_batches cufft_layouts cufft_tail vulkan_loop \
    python_loop verdicts reruns wall_time against_release large_problems verifying_share \
    threads all_cores recording advice programs fusion peak_memory flatness \
    device_flatness ranks million_rows
for part; do
    "$part"
    echo
done
[ ! -e warnings ] || sed 's/using [0-9.]* of/using some of/' warnings | sort -u
