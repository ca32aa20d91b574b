# shellcheck shell=bash
# Running checks and counting them. A check that passes prints nothing. Each stage has a $TALLY and
# a $LOG of its own.
HUNG_SECONDS=900

# record PASS|FAIL|SKIP NAME
record() {
    echo "$*" >>"$TALLY"
    [ "$1" = PASS ] || echo "$*"
}

totals() {
    awk '{ n[$1]++ }
        END { printf "%d passed, %d failed, %d skipped\n", n["PASS"], n["FAIL"], n["SKIP"] }' "$1"
}

# attempt NAME COMMAND...: one check, which leaves its output in $LOG.
attempt() {
    if "${@:2}" >"$LOG" 2>&1; then
        record PASS "$1"
    else
        tail -n 150 "$LOG"
        record FAIL "$1"
        return 1
    fi
}

# count_tap NAME FILE: a check for each test in a file of TAP.
count_tap() {
    local line
    while IFS= read -r line; do
        case $line in
        "not ok"*) record FAIL "$1: ${line#not ok }" ;;
        "ok "*"# SKIP"* | "1..0 # SKIP"*) record SKIP "$1: ${line#ok }" ;;
        "ok "*) record PASS "$1: ${line#ok }" ;;
        esac
    done <"$2"
    ! grep -q '^not ok' "$2" || grep -v '^ok \|^PASS: ' "$2" | tail -n 150
}

# script_tests FILE: a test script of the checkout's that `make check` does not run.
script_tests() {
    EXHAUSTIVE=yes SOURCE=$CHECKOUT timeout "$HUNG_SECONDS" bash "$CHECKOUT/$1" >"$LOG" 2>&1 || {
        tail -n 150 "$LOG"
        record FAIL "$1 did not finish"
    }
    count_tap "$1" "$LOG"
}

# make_check [ARGUMENT...]: all of `make check` in this folder. A test that dies or breaks its plan
# prints no "not ok", so Automake's verdict counts too.
make_check() {
    local result
    find . -name '*.trs' -delete
    timeout "$HUNG_SECONDS" make -j"$JOBS" check EXHAUSTIVE=yes "$@" >"$LOG" 2>&1 || {
        grep -v '^PASS: \|^SKIP: \|^  CC' "$LOG" | tail -n 60
        record FAIL "make check in ${PWD##*/}"
    }
    while IFS= read -r result; do
        count_tap "${result%.trs}" "${result%.trs}.log"
        ! grep -q '^:test-result: ERROR' "$result" || tail -n 60 "${result%.trs}.log"
    done < <(find . -name '*.trs' -printf '%P\n' | sort)
}

slowest_scripts() {
    echo "slowest: $(grep -r --include='*.log' '^# seconds: ' tests | sed 's/\.log:# seconds://' |
        sort -k2nr | head -n 12 | paste -sd,)"
}
