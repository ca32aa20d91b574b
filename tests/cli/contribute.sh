# shellcheck shell=bash disable=SC2016
# tools/fftcompare-contribute, with a program that cuts each sweep down to one small size.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# contribute STATUS BACKEND...
contribute() {
    local status=0
    cat >fftcompare <<END
#!/bin/bash
if [ "\$1" = check ]; then
    set -- "\$@" --size 8 --kind c2c --precision single
elif [ "\${3:-}" = --output ]; then
    ${PROGRAM[@]} "\$@" --dry-run >/dev/null || exit
    set -- "\${@:1:4}" --size \$((2 << \$(ls contribution | wc -l))) --batch 1 --repeat 1 --max-time 0.001
fi
exec ${PROGRAM[@]} "\$@"
END
    chmod +x fftcompare
    "$SOURCE/tools/fftcompare-contribute" "${@:2}" >out 2>err || status=$?
    [ $status = "$1" ] || fail "it exited $status, not $1: $(cat err)"
}

test_it_leaves_a_check_and_one_results_file() {
    contribute 0 naive naive:name=second
    equal "$(cd contribution && echo *)" 'check.txt results.csv'
    equal "$(grep -c '^[1-9][0-9]* passed, 0 failed' contribution/check.txt)" 2
    lacks contribution/check.txt "$BUILD"
    equal "$(cells contribution/results.csv status | uniq -c | xargs)" '10 ok'
}

test_a_fault_is_measured_too_and_reported() {
    contribute 1 "$BUILD/tests/plugins/faulty.so:bug=sign"
    has contribution/check.txt '^wrong '
    every contribution/results.csv '$1 == "wrong"' status
    has err 'some cases failed'
}

test_nothing_is_made_or_replaced_by_mistake() {
    contribute 2 naive nonesuch
    [ ! -e contribution ] || fail "it made the folder"
    mkdir contribution
    echo mine >contribution/results.csv
    contribute 2 naive
    equal "$(cat contribution/*)" mine
}

run_tests "$@"
