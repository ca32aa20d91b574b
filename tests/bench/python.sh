#!/usr/bin/env bash
# The Python backends against the same call in a timeit loop, run alternately, forward and inverse.
# Every other round has the sizes in reverse. PYTHON names the interpreter, LIBRARIES the backends,
# ARRAYS the cases and ROUNDS the number of pairs in each order.
# shellcheck disable=SC2016
set -eu
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
export LC_ALL=C
PYTHON=${PYTHON:-python3}
ARRAYS=${ARRAYS:-1x1024:axes=1 1x65536:axes=1 1x98304:axes=1 64x64x64:axes=0 64x64x64:axes=1
    64x64x64:axes=2 16x65536:axes=1}
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH"

# A shared machine's speed changes within seconds, so the loop waits ready for its turn.
# pairs BACKEND ROUNDS: a line for each, of the kind, the array, the order and the two times.
pairs() {
    local round order sizes kind array theirs option=
    [[ $1 != @(scipy|torch|jax) ]] || option=:threads=1
    coproc LOOP { "$PYTHON" "$SOURCE/tests/bench/timeit_loop.py" "$1"; }
    read -r theirs <&"${LOOP[0]}"
    for ((round = 0; round < 2 * $2; round++)); do
        order=$((round % 2))
        sizes=$(xargs -n 1 <<<"$ARRAYS" | if ((order)); then tac; else cat; fi | paste -sd,)
        fftcompare --quiet --no-energy --backend "$1:python=$PYTHON$option" --size "$sizes" \
            --kind c2c,c2c-inverse --io resident --repeat 1 --max-time 0.05 --force \
            --output "$1.csv" 2>"$1.said" || fail "$(cat "$1.said" "$1.csv")"
        for kind in c2c c2c-inverse; do
            for array in ${sizes//,/ }; do
                echo "$kind $array" >&"${LOOP[1]}"
                read -r theirs <&"${LOOP[0]}"
                echo "$kind $array $order $theirs"
            done
        done >"$1.theirs"
        cells "$1.csv" time_us | paste -d' ' "$1.theirs" -
    done
    kill "$LOOP_PID"
    wait "$LOOP_PID" || true
}

# Load only ever adds time, so each side's fastest round stands for it.
against_timeit() {
    pairs "$@" | awk -v name="$1" '
        function lower(kept, new) { return kept == "" || new < kept ? new : kept }
        { id = sprintf("%-11s %-16s", $1, $2); if (!(id in theirs)) ids[++count] = id }
        { theirs[id] = lower(theirs[id], $4); ours[id, $3] = lower(ours[id, $3], $5) }
        END {
            for (i = 1; i <= count; i++) {
                id = ids[i]; up = ours[id, 0] / theirs[id]; down = ours[id, 1] / theirs[id]
                missed = up < 0.85 || up > 1.15 || down < 0.85 || down > 1.15
                printf "%10s %s timeit %9.1f us: %.2f, and with the sizes in reverse %.2f%s\n",
                    name, id, theirs[id], up, down, missed ? "  MISSED" : ""
            }
        }'
}

is_there() {
    ! fftcompare list "$1:python=$PYTHON" | sed -n "s/^  unavailable/$1 is left out:/p" | grep .
}

# Cores differ, so on the host both sides get the same one.
on_core() {
    is_there "$2" || return 0
    taskset -pc "$1" $BASHPID >/dev/null
    against_timeit "$2" "${ROUNDS:-3}"
}

on_gpu() {
    local name
    for name; do
        ! is_there "$name" || against_timeit "$name" "${ROUNDS:-1}"
    done
}

echo "Reported time over a timeit loop in its steady state (target 0.85 to 1.15)"
read -ra cores < <("$PYTHON" -c 'import os; print(*sorted(os.sched_getaffinity(0), reverse=True))')
gpu_names=() place=0
for name in ${LIBRARIES:-numpy scipy torch jax torch-cuda cupy jax-cuda}; do
    if [[ $name == cupy || $name == *-cuda ]]; then
        gpu_names+=("$name")
    elif ((${#cores[@]} >= 16)); then # there is room to run them side by side
        on_core "${cores[2 * place]}" "$name" >"$name.report" &
        place=$((place + 1))
    else
        (on_core "${cores[0]}" "$name")
    fi
done
on_gpu "${gpu_names[@]}"
wait
((place == 0)) || cat ./*.report
