# shellcheck shell=bash
# Shared by the tests that read results. Their times are made up, so that the right answers are known.
# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

DATA=$SOURCE/tests/data
MORE=()
PYTHON=${PYTHON:-/usr/bin/python3}
export PAIR=$DATA/cpu-and-gpu.csv

# results [COLUMN=VALUE...] [ROW...]: prints a file. Each ROW is "COLUMN=VALUE COLUMN=VALUE..." with
# at least two settings, on top of the single ones that came before it. The interval is time_us
# give or take `spread`, 1% unless set. MORE may name further columns.
results() {
    local -A common=([backend]=a [entry]=1 [device]=gpu [memory]=device [kind]=c2c [size]=1024
        [precision]=single [placement]=out [batch]=1 [io]=resident [status]=ok [run]=r1
        [timing]=median [source]=measured [spread]=0.01)
    local names=(label backend options entry device memory threads cores kind precision placement
        size batch io host_memory lanes status timing source run library plugin machine sweep shard
        threads_option unused_instructions
        sweep_row sweep_rows date "${MORE[@]}" latency_us time_min_us time_us) word setting name
    printf '%s,' "${names[@]}"
    echo time_low_us,time_high_us
    for word in "$@"; do
        if [[ $word != *' '* ]]; then
            common[${word%%=*}]=${word#*=}
            continue
        fi
        local -A row=()
        for setting in $word; do row[${setting%%=*}]=${setting#*=}; done
        for name in "${names[@]}" spread; do printf '%s,' "${row[$name]-${common[$name]-}}"; done
        echo
    done | LC_ALL=C awk -F, -v OFS=, '{ t = $(NF - 2); s = $(NF - 1)
        $(NF - 1) = t && s ? t * (1 - s) : ""; $NF = t && s ? t * (1 + s) : ""; print }'
}

# judged COLUMN...: those columns of the rows of `out` that have a ratio, on one line.
judged() { cells out ratio "$@" | sed -n 's/^[^|][^|]*|//p' | paste -sd' '; }

# says PATTERN: `out` has it, wherever its lines were wrapped.
says() {
    sed 's/ \\$//' out | tr -s ' \r\n' ' ' >said
    has said "$1"
}

# json EXPRESSION: what Python makes of it, where `d` is the JSON in `out`.
json() { "$PYTHON" -c "import json; d = json.load(open('out')); print($1)"; }
