# shellcheck shell=bash
# What the gate fails, passes and leaves undecided.
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

# As `results`, with five repeats a row: three at time_us, and one at each end of its interval.
repeated() {
    results "$@" | awk -F, -v OFS=, 'NR == 1 { print $0, "repeats,repeat_times_us"; next }
        { t = $(NF - 2); print $0, t ? 5 : "", t ? $(NF - 1) " " t " " t " " t " " $NF : "" }'
}

# gate STATUS ROW...: the rows, beside one that has not changed, against two of 100 us.
gate() {
    repeated "size=8 time_us=100" "size=16 time_us=100" >old.csv
    repeated run=r2 "size=8 time_us=100" "${@:2}" >new.csv
    exits "$1" compare old.csv new.csv --fail-on-regression 10 "${FLAGS[@]}"
}

test_a_case_that_is_slower_or_lost() {
    gate 0 "size=16 time_us=105"
    has out 'None of 2 cases got more than 10% slower'
    has out 'No case was left undecided'
    gate 0 "size=16 time_us=50"
    gate 0 "size=16 time_us=100" "backend=added entry=2 size=16 time_us=999"
    gate 1 "size=16 time_us=111"
    has out 'regression: .*16 x 1: 11.0% slower, from 100 us to 111 us'
    for status in wrong unsupported skipped crashed; do
        gate 1 "size=16 status=$status"
        has out "16 x 1: was ok, and is now $status"
    done
    gate 1
    has out '16 x 1: was ok, and is now missing'
    exits 1 compare old.csv new.csv --fail-on-regression 10% --csv
    equal "$(judged ratio)" 1
    exits 0 compare old.csv old.csv --fail-on-regression 0
    has out 'None of 2 cases'
}

test_an_undecided_case_is_counted_and_may_fail() {
    gate 0 "size=16 time_us=130 spread=0.4"
    has out '1 of 2 cases could not be decided'
    has out 'could have seen is 54% in a typical case, and 98% in the noisiest'
    has out 'measure both builds in one run'
    FLAGS=(--fail-on-inconclusive)
    gate 1 "size=16 time_us=130 spread=0.4"
    has out 'undecided: .*16 x 1: from 100 us to 130 us, and its interval reaches'
    gate 0 "size=16 time_us=100"
    refuses 'needs --fail-on-regression' compare old.csv new.csv --fail-on-inconclusive
}

test_one_run_is_not_told_to_become_one() {
    repeated "size=8 time_us=100" "entry=2 size=8 time_us=130 spread=0.4" >both.csv
    exits 0 compare both.csv --fail-on-regression 10
    has out 'To see more, raise --repeat\.$'
}

# many COUNT TIME OTHERS RUN: the first case takes TIME, and the rest take OTHERS.
many() {
    local rows=("size=1 time_us=$2") size
    for ((size = 2; size <= $1; size++)); do rows+=("size=$size time_us=$3"); done
    repeated spread=0.08 "run=$4" "${rows[@]}"
}

test_more_cases_need_more_evidence_unless_they_agree() {
    many 1 100 100 r1 >old.csv
    many 1 125 100 r2 >new.csv
    exits 1 compare old.csv new.csv --fail-on-regression 10
    many 100 100 100 r1 >old.csv
    many 100 125 100 r2 >new.csv
    exits 0 compare old.csv new.csv --fail-on-regression 10
    many 100 125 125 r2 >new.csv
    exits 1 compare old.csv new.csv --fail-on-regression 10
    has out 'is 25.0% slower, as the geometric mean of 100 cases'
}

test_more_series_need_more_evidence() {
    local entry steady=()
    many 20 116 116 r2 >new.csv
    many 20 100 100 r1 >old.csv
    exits 1 compare old.csv new.csv --fail-on-regression 10
    for entry in {2..30}; do steady+=("backend=b$entry entry=$entry time_us=100"); done
    repeated "${steady[@]}" | tail -n +2 >>old.csv
    repeated run=r2 "${steady[@]}" | tail -n +2 >>new.csv
    exits 0 compare old.csv new.csv --fail-on-regression 10
}

# once STATUS TIME SETTING...
once() {
    results "${@:3}" "size=8 time_us=100" >old.csv
    results "${@:3}" run=r2 "size=8 time_us=$2" >new.csv
    exits "$1" compare old.csv new.csv --fail-on-regression 10
    has out 'rest on one run'
}

test_a_row_without_repeats_gets_a_margin_for_its_hardware() {
    once 0 140 memory=host
    once 1 200 memory=host
    once 0 110
    once 1 120
}

test_accuracy() {
    with_error() { results "run=$1 time_us=1" | sed "1s/\$/,error_l2/; 2s/\$/,$2/" >"$1.csv"; }
    with_error old 1e-7
    with_error new 1.5e-6
    exits 0 compare old.csv new.csv --fail-on-regression 10
    exits 0 compare old.csv new.csv --fail-on-accuracy 16
    exits 1 compare old.csv new.csv --fail-on-accuracy 14
    has out 'error_l2 grew 15.0 times, from 1e-07 to 1.5e-06'
    exits 0 compare new.csv old.csv --fail-on-accuracy 1
    refuses 'a factor of 1 or more' compare old.csv new.csv --fail-on-accuracy 0.5
    with_error old ''
    refuses 'nothing to check' compare old.csv new.csv --fail-on-accuracy 4
}

test_a_lost_backend() {
    results "backend=a time_us=1" "backend=b entry=2 time_us=1" >old.csv
    results "run=r2 time_us=1" >new.csv
    exits 1 compare old.csv new.csv --fail-on-regression 10
    has out 'b had 1 timed case, and is now missing'
}

test_it_never_passes_for_lack_of_work() {
    results "size=8 status=failed" >old.csv
    results "size=8 time_us=1" >new.csv
    refuses 'nothing to check' compare old.csv new.csv --fail-on-regression 5
    refuses 'an old and a new file' compare new.csv --fail-on-regression 5
    refuses 'needs a percentage' compare new.csv new.csv --fail-on-regression lots
    results >empty.csv
    refuses 'has no results' compare empty.csv new.csv --fail-on-regression 5
    exits 1 compare new.csv empty.csv --fail-on-regression 5
}

test_no_noise_excuses_a_series_that_is_half_as_slow_again() {
    local rows=(memory=host spread=0.7 size={8,16,32}" batch=1")
    results time_us=100 "${rows[@]}" >old.csv
    results run=r2 time_us=150 "${rows[@]}" >new.csv
    exits 1 compare old.csv new.csv --fail-on-regression 10
    has out 'is 50.0% slower, as the geometric mean of 3 cases, which is more than any noise may excuse'
    exits 0 compare old.csv new.csv --fail-on-regression 60
    exits 0 compare new.csv new.csv --fail-on-regression 0
    results run=r2 time_us=149 "${rows[@]}" >new.csv
    exits 0 compare old.csv new.csv --fail-on-regression 10
}

test_the_times_in_a_sentence_give_its_percentage() {
    MORE=(repeat_times_us)
    # The medians are 100 and 90, but the second is 1.2 times as slow in three of the five repeats.
    results spread= "repeat_times_us=50_60_100_110_120 time_us=100" \
        "entry=2 repeat_times_us=60_72_120_132_90 time_us=90" | sed '1!y/_/ /' >r.csv
    exits 1 compare r.csv --fail-on-regression 10 --fail-on-inconclusive
    has out 'from 100 us to 120 us'
    has out '120 us +100 us +1.20 '
    sed -i 's/132 90/132 144/' r.csv
    exits 1 compare r.csv --fail-on-regression 10
    has out '20.0% slower, from 100 us to 120 us'
}

test_stalls_are_judged_against_the_baselines() {
    MORE=(flags time_mean_us)
    results "time_us=10 time_mean_us=10.1" >honest.csv
    results run=r2 "time_us=10 time_mean_us=190 flags=stalls" >stalling.csv
    exits 1 compare honest.csv stalling.csv --fail-on-regression 10
    has out 'slower, from 10.1 us to 190 us, with its stalls\.'
    exits 0 compare stalling.csv honest.csv --fail-on-regression 10
    # A row is not flagged if its rivals stalled too, as they do on a busy machine.
    results run=r3 "time_us=10 time_mean_us=180" >unflagged.csv
    exits 0 compare unflagged.csv stalling.csv --fail-on-regression 10
    exits 0 compare honest.csv unflagged.csv --fail-on-regression 10
    exits 0 compare stalling.csv unflagged.csv --fail-on-regression 10
    # Neither side's stalls hide a slower median.
    results run=r4 "time_us=20 time_mean_us=400" >slower.csv
    exits 1 compare stalling.csv slower.csv --fail-on-regression 10
    has out '100% slower, from 190 us to 380 us, with its stalls\.'
    results run=r4 "time_us=20 time_mean_us=40 flags=stalls" >slower.csv
    exits 1 compare unflagged.csv slower.csv --fail-on-regression 10
    has out '100% slower, from 20.0 us to 40.0 us'
    results "time_us=10 size=1024" >early.csv
    exits 1 compare early.csv stalling.csv --fail-on-regression 10
    has out 'the baseline has no time_mean_us'
}

# headroom STATUS BEFORE NOW [SETTING]
headroom() {
    MORE=(flags rate headroom latency_max_us)
    repeated rate=1e6 latency_max_us=50 "time_us=10 headroom=$2" >old.csv
    repeated rate=1e6 latency_max_us=50 run=r2 "time_us=10 headroom=$3 ${4:-}" >new.csv
    exits "$1" compare old.csv new.csv --fail-on-regression 10
}

test_headroom_is_judged_against_the_baselines() {
    headroom 1 4 3
    has out 'its headroom went from 4.00x to 3.00x\.'
    headroom 0 4 3.7
    headroom 0 4 3 flags=busy
    headroom 1 4 2.6 flags=busy
    headroom 0 4 2 rate=2e6
    headroom 0 1.6 0.8 rate=2e6
    headroom 0 0.5 0.5
    headroom 0 1.01 0.99
    headroom 1 1.1 0.99
    has out 'from 1.10x to 0.990x, and it does not keep up'
}

test_a_baseline_on_one_core_is_told_from_all_cores_by_default() {
    MORE=(threading)
    local fftw=(backend=fftw memory=host cores=16 threads_option=threads)
    results "${fftw[@]}" threads=1 threading=pthreads "time_us=100 entry=1" \
        "time_us=200 entry=2 options=planner=estimate" >old.csv
    results "${fftw[@]}" threads=16 threading=openmp run=r2 "time_us=20 entry=1" \
        "time_us=40 entry=2 options=planner=estimate" >new.csv
    exits 0 compare old.csv new.csv --fail-on-regression 10
    has out 'None of 2 cases'
    has out 'fftw had 1 core in the baseline, and now has 16: .* measure fftw:threads=1\.'
    exits 1 compare new.csv old.csv --fail-on-regression 10
    has out 'fftw had 16 cores in the baseline, and now has 1: .* fftw:threads=1 both times, or fftw:threads=all now\.'
    exits 0 compare new.csv <(sed s/,r2,/,r3,/ new.csv) --fail-on-regression 10
    lacks out 'in the baseline'
    results "${fftw[@]}" threads=1 threading=openmp run=r2 "time_us=100 entry=1 options=threads=1" \
        "time_us=200 entry=2 options=planner=estimate:threads=1" "time_us=900 entry=3 threads=16" >new.csv
    exits 0 compare old.csv new.csv --fail-on-regression 10
    has out 'None of 2 cases'
    lacks out 'had 1 core'
}

run_tests "$@"
