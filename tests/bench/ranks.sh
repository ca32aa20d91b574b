#!/bin/bash
# What the harness adds to a transform over Open MPI's ranks, and whether exchange_us is the link's.
#   BUILD=build [RANKS='4 16'] [SIDE=256] tests/bench/ranks.sh [loop] [memory] [exchange]
set -eu
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/cluster/mpi.sh
. "$(dirname "$0")/../cluster/mpi.sh"
keep_to_own_network "$@"
export LC_ALL=C
unset OMPI_MCA_mpi_yield_when_idle
SIDE=${SIDE:-256} PLANNER=${PLANNER:-estimate} MPIEXEC=${MPIEXEC:-mpiexec}
BARE=${BARE:-$BUILD/tests/bench/bare-fftw-mpi}
read -ra COUNTS <<<"${RANKS:-$([ "$(nproc)" -ge 16 ] && echo 4 16 || echo 2)}"
SCRATCH=$(mktemp -d)
cd "$SCRATCH"

# ours RANKS ARGUMENT... and bare RANKS PLACEMENT, both with WRAPPER in front of each rank.
ours() {
    fftcompare --backend "fftw-mpi:planner=$PLANNER" --size "${SIDE}x${SIDE}x$SIDE" --precision double \
        --launcher "$MPIEXEC --oversubscribe --bind-to none -n %n ${WRAPPER:-}" --quiet --force \
        --output run.csv --ranks "$@"
}
bare() { "$MPIEXEC" --oversubscribe -n "$1" ${WRAPPER:+"$WRAPPER"} "$BARE" "$SIDE" "$2" "$PLANNER"; }

loop() {
    local ranks round before after start seconds
    echo "Reported time over a bare MPI loop before and after it (target 0.95 to 1.05), and the run's"
    echo "seconds without planning (target under 15)"
    for ranks in "${COUNTS[@]}"; do
        for ((round = 0; round < ${ROUNDS:-3}; round++)); do
            before=$(bare "$ranks" out) start=$EPOCHREALTIME
            ours "$ranks"
            seconds=$(awk "BEGIN { print $EPOCHREALTIME - $start }")
            after=$(bare "$ranks" out)
            cells run.csv time_us plan_us plans exchange_us flags |
                awk -F'|' -v n="$ranks" -v a="$before" -v b="$after" -v s="$seconds" '{
                    printf "%4d ranks: %.1f ms over %.1f and %.1f is %.3f; %.1f s; all-to-all %.1f ms %s\n",
                        n, $1 / 1e3, a / 1e3, b / 1e3, 2 * $1 / (a + b), s - $2 * $3 / 1e6, $4 / 1e3, $5 }'
        done
    done
}

memory() {
    local ranks placement WRAPPER=$PWD/peak
    echo "A rank's peak MiB, and less 100 MiB over that of the bare loop (target at most 1.3)"
    cat >peak <<'END'
#!/bin/bash
"$@" <&0 &
while sed -n 's/^VmHWM:\s*\([0-9]*\).*/\1/p' /proc/$!/status 2>/dev/null | grep . >>peaks; do sleep 0.05; done
wait $!
END
    chmod +x peak
    for ranks in "${COUNTS[@]}"; do
        for placement in out in; do
            rm -f peaks
            bare "$ranks" $placement >/dev/null
            mv peaks theirs
            ours "$ranks" --placement $placement --repeat 1
            awk -v name="$ranks ranks, $placement" '$1 > most[FILENAME] { most[FILENAME] = $1 } END {
                printf "%16s: %.0f against %.0f, or %.2f\n", name, most["peaks"] / 1024,
                    most["theirs"] / 1024, (most["peaks"] - 102400) / most["theirs"] }' theirs peaks
        done
    done
}

# A quarter of the array crosses the link each way.
exchange() (
    echo "exchange_us on a link of 100 Mbit, over its bytes by that rate (target 0.8 to 1.2)"
    { two_hosts && shape_link 100mbit; } || { echo "no network namespaces: left out" && return; }
    export OMPI_MCA_mpi_yield_when_idle=1
    "${HERE[@]}" "${PROGRAM[@]}" --backend fftw-mpi:planner=estimate --ranks 2,4 --size 64x64x64 \
        --precision double --launcher "$LAUNCHER" --repeat 1 --quiet --force --output run.csv
    cells run.csv ranks exchange_us time_us | awk -F'|' '{
        printf "%4d ranks: %.1f ms, or %.3f; the transform takes %.1f ms\n", $1, $2 / 1e3,
            $2 / (64 ^ 3 * 16 / 4 * 8 / 100), $3 / 1e3 }'
)

trap 'rm -rf "$SCRATCH"' EXIT
fftcompare --backend fftw-mpi --dry-run >/dev/null || { echo "no fftw-mpi: left out" && exit; }
[ $# -gt 0 ] || set -- loop memory exchange
for part; do "$part"; done
