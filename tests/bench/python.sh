#!/usr/bin/env bash
# The Python backends against the same call in a timeit loop, run alternately. PYTHON names the
# interpreter, LIBRARIES the backends, SHAPES the cases and ROUNDS the number of pairs.
# shellcheck disable=SC2016
set -eu
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
export LC_ALL=C
PYTHON=${PYTHON:-python3}
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH"

sorted() { awk "{ print $1 }" pairs | sort -g; }
median() { sorted "$1" | awk '{ v[NR] = $1 } END { print v[int((NR + 1) / 2)] }'; }

# A shared machine's speed changes within seconds, so the loop waits ready for its turn.
# against_timeit BACKEND SIZE BATCH
against_timeit() {
    local round theirs
    coproc LOOP { "$PYTHON" "$SOURCE/tests/bench/timeit_loop.py" "$@"; }
    read -r theirs <&"${LOOP[0]}"
    for ((round = 0; round < ${ROUNDS:-15}; round++)); do
        fftcompare --quiet --no-energy --backend "$1:python=$PYTHON" --size "$2" --batch "$3" \
            --io resident --repeat 1 --force --output run.csv 2>said || fail "$(cat said run.csv)"
        echo >&"${LOOP[1]}"
        read -r theirs <&"${LOOP[0]}"
        echo "$(cells run.csv time_us) $theirs"
    done >pairs
    kill "$LOOP_PID"
    wait "$LOOP_PID" || true
    printf '%10s %5d x %-2d: %9.1f us against %9.1f; median of %d pairs %.3f (%.2f to %.2f)\n' \
        "$@" "$(median '$1')" "$(median '$2')" "$round" "$(median '$1 / $2')" \
        "$(sorted '$1 / $2' | head -n 1)" "$(sorted '$1 / $2' | tail -n 1)"
}

echo "Reported time over a timeit loop (target 0.90 to 1.10)"
for name in ${LIBRARIES:-numpy scipy torch jax torch-cuda cupy jax-cuda}; do
    if fftcompare list "$name:python=$PYTHON" | sed -n "s/^  unavailable/$name is left out:/p" | grep .
    then continue; fi
    for shape in ${SHAPES:-1024x1 65536x64}; do
        (
            # Cores differ too, so on the host both sides get the same one.
            [[ $name == cupy || $name == *-cuda ]] || taskset -pc \
                "$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)" $BASHPID >said
            against_timeit "$name" "${shape%x*}" "${shape#*x}"
        )
    done
done
