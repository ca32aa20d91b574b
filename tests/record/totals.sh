# shellcheck shell=bash disable=SC2016
# Calls, from a problems file to the totals. The times are made up.
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/../cli/results.sh"

QUICK=(--backend 'naive,naive' --repeat 1 --max-time 0.001 --quiet --force --output r.csv)

# As `results`, with calls=N in place of label=N.
weighted() { results "${@//calls=/label=}" | sed '1s/^label/calls/'; }

# Unweighted, b would be ahead: it is 4 times faster in one case and 2 times slower in the other.
two_backends() {
    weighted "size=64 kind=r2c calls=1000 time_us=1" "size=4096 calls=2 time_us=100" \
        backend=b entry=2 "size=64 kind=r2c calls=1000 time_us=2" "size=4096 calls=2 time_us=25" "$@"
}

test_calls_add_up_but_not_over_the_rows_of_results() {
    printf 'calls;size;kind\n1,000.0;8;c2c\n5;2^3;\n7;4;r2c\nsize,kind,calls\n4,r2c,7\n2,c2c,\n' >w.csv
    exits 0 --problems w.csv "${QUICK[@]}"
    equal "$(cells r.csv size calls | uniq | paste -sd' ')" '8|1005 4|14 2|'
    mv r.csv first.csv
    exits 0 --problems first.csv "${QUICK[@]}"
    equal "$(cells r.csv size calls | uniq | paste -sd' ')" '8|1005 4|14 2|'
}

test_calls_count_once_however_long_the_lists() {
    exits 0 --size 4:kind=c2c:calls=3 --batch 1 --kind c2c,r2c "${QUICK[@]}"
    equal "$(column r.csv calls)" '3 3'
    lacks err 'several problems'
    refuses 'another sweep' --size 4:kind=c2c:calls=4 --batch 1 --kind c2c,r2c \
        --backend naive,naive --repeat 1 --output r.csv --resume
    exits 0 --size 4:calls=3 --batch 1 --kind c2c,r2c --backend naive --dry-run
    has err 'several problems'
}

test_bad_calls_are_refused() {
    for calls in -1 0 1.5 often 1e30; do
        printf 'size,calls\n8,%s\n' $calls >w.csv
        refuses 'w.csv:2:.*calls' --problems w.csv --backend naive
    done
    printf 'size,kind,calls\n8,c2c\n' >w.csv
    refuses 'cut short' --problems w.csv --backend naive
}

test_the_total_is_weighted() {
    two_backends >r.csv
    exits 0 compare --brief r.csv
    has out '1002 calls of 2 problems'
    has out '^  a .* 1.20 ms +baseline$'
    has out '^  b .* 2.05 ms +1.71x slower +1.6[89]-1.7[34]$'
    has out 'a is 1.71x faster than b'
    equal "$(grep -A3 'Where the time' out | tail -n 2 | tr -s ' ')" \
        " 64 x 1, r2c single out of place 1000 1.00 ms 83% 2.00 ms 98%
 4096 x 1, c2c single out of place 2 200 us 17% 50.0 us 2%"
    lacks out GFLOPS
    exits 0 compare --brief r.csv --baseline b
    has out '^  a .* 1.20 ms +1.71x faster '
    exits 0 report r.csv --output r.html
    has r.html 'a is 1.71x faster than b'
    [[ $(grep -m1 '<h2' r.html) == *Verdict* ]] || fail 'the page does not open with the total'
}

test_leaving_a_problem_out_wins_nothing() {
    two_backends backend=c entry=3 "size=64 kind=r2c calls=1000 status=unsupported" \
        "size=4096 calls=2 time_us=1" "size=17 calls=9 status=failed" >r.csv
    exits 0 compare --brief r.csv
    has out '^  c .* over 2.00 us +- +1 of 2$'
    has out 'a is 1.71x faster than b'
    has out 'No total includes 9 calls of 1 problem'
}

test_a_case_without_calls_is_ranked_instead() {
    two_backends "size=8 time_us=3" "backend=a entry=1 size=8 time_us=1" >r.csv
    exits 0 compare --brief r.csv
    has out '^  a .* 1.20 ms'
    has out 'No total includes the 1 case without calls'
    has out 'resident, 1 case$'
}

test_two_recordings_get_one_set_of_weights() {
    weighted "size=64 calls=10 time_us=1" "backend=b entry=2 size=64 calls=1 time_us=2" >r.csv
    exits 0 compare --brief r.csv
    has out '^  b .* 20.0 us'
    has out 'differ in their calls'
}

test_each_io_case_has_its_total() {
    weighted size=64 calls=10 "io=resident time_us=1" "io=roundtrip host_memory=pinned time_us=8" \
        "backend=b entry=2 device=cpu memory=host time_us=4" >r.csv
    exits 0 compare --brief r.csv
    equal "$(grep -Eo 'resident$|roundtrip pinned$|workload, [ab].* faster' out | sed 's/ (.*)//' |
        paste -sd'|')" \
        'resident|workload, a on gpu is 4.00x faster|roundtrip pinned|workload, b on cpu is 2.00x faster'
}

test_noise_leaves_the_total_open() {
    two_backends | awk -F, -v OFS=, 'NR > 1 { $(NF - 1) /= 2; $NF *= 2 } 1' >r.csv
    exits 0 compare --brief r.csv
    has out 'a may be 1.71x faster than b.*too noisy'
    has out 'fftcompare run --backend a,b --problems r.csv --io resident --repeat 20'
}

test_calls_that_were_left_out_reach_the_verdict() {
    printf 'size,calls\n8,1\n# left out: 5000 calls of dht double 8: no such kind\n' >w.csv
    exits 0 --problems w.csv "${QUICK[@]}"
    mv r.csv first.csv
    exits 0 --problems first.csv "${QUICK[@]}"
    equal "$(column r.csv workload_calls)" '5001 5001'
    exits 0 compare --brief r.csv
    has out "^Partial total, 1 of the program's 5001 calls"
    says "No total includes 5000 of the program's 5001 calls"
    has out 'For these calls alone'
    lacks out 'the workload|this workload'
}

test_chosen_problems_are_not_the_workload() {
    MORE=(format sweep_axes)
    weighted format=2 sweep_axes=LISTS "size=64 calls=10 time_us=1" "size=4096 calls=2 time_us=9" |
        sed 's/LISTS/"size=64:calls=10,4096:calls=2 batch=1"/' >r.csv
    exits 0 compare --brief r.csv
    has out 'Total of the workload, 12 calls'
    exits 0 compare --brief r.csv --where size=64
    has out "Partial total, 10 of the program's 12 calls"
}

test_a_device_that_lacks_a_problem_in_an_io_case_has_no_total_there() {
    weighted calls=10 "size=64 io=roundtrip host_memory=pinned time_us=1" backend=b entry=2 device=cpu memory=host \
        "size=64 time_us=4" "size=128 time_us=40" >r.csv
    exits 0 compare --brief r.csv
    has out 'Total of the workload, 20 calls of 2 problems, roundtrip'
    has out '^  a .* over 10.0 us +1 of 2$'
    lacks out 'faster'
}

run_tests "$@"
