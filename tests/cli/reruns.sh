# shellcheck shell=bash disable=SC2016
# Verdicts on simulated runs, whose truth is known. Each test has both sides: wide intervals alone
# would avoid the false verdicts, and narrow ones alone would catch the true.
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

NOISY=(noise=0.1 drift=0.05)
QUIET=(noise=0.012 drift=0.006)

# simulate SETTING=VALUE...
simulate() {
    local settings=(cases=24 factors=1 "$@")
    LC_ALL=C awk "${settings[@]/#/-v}" -f "$SOURCE/tests/cli/simulate.awk"
}

called() { cells out verdict | grep -Ecx "$1" || true; }

between() { (($2 <= $1 && $1 <= $3)) || fail "$1 is not from $2 to $3"; }

# twenty_pairs CHANGE SETTING...: counts the pairs that fail the gate, and the cases called apart.
twenty_pairs() {
    local pair change
    read -ra change <<<"$1"
    FAILED=0 APART=0
    for pair in {1..20}; do
        simulate "${@:2}" run="$pair" >old.csv
        simulate "${@:2}" run=$((100 + pair)) "${change[@]}" >new.csv
        fftcompare compare old.csv new.csv --fail-on-regression 10 --csv >out 2>err ||
            FAILED=$((FAILED + 1))
        has err 'smallest slowdown'
        APART=$((APART + $(called 'faster|slower')))
    done
}

test_a_noisy_machine_agrees_with_itself_and_still_sees_a_factor_of_two() {
    twenty_pairs factors=1 "${NOISY[@]}"
    between $FAILED 0 1
    between $APART 0 24 # 5% of 480
    twenty_pairs factors=2 "${NOISY[@]}"
    between $FAILED 19 20
}

test_a_quiet_machine_is_not_punished() {
    twenty_pairs factors=1 "${QUIET[@]}"
    between $FAILED 0 1
    between $APART 0 24
    twenty_pairs slow=7 "${QUIET[@]}"
    between $FAILED 19 20
}

test_a_steady_case_is_not_punished_for_its_noisy_neighbours() {
    twenty_pairs slow=9 "${NOISY[@]}" steady=3
    between $FAILED 19 20
    simulate run=4 cases=300 "${NOISY[@]}" steady=3 "factors=1 1.08" >both.csv
    exits 0 compare both.csv --csv
    between "$(cells out size verdict | awk -F'|' '$1 % 3 == 0 && $2 == "slower"' | wc -l)" 90 100
}

# A neighbour that is there more often moves most medians, but few of the fastest repeats.
test_a_crowded_machine_still_shows_that_every_case_is_twice_as_slow() {
    local wild=(noise=0.15 drift=0.04 crowded=0.6)
    twenty_pairs crowded=0.5 "${wild[@]}"
    between $FAILED 0 1
    twenty_pairs "crowded=0.3 factors=2" "${wild[@]}"
    between $FAILED 19 20
}

test_entries_of_one_run_are_told_apart_through_its_swings() {
    simulate run=1 cases=100 noise=0.02 swing=0.2 drift=0.2 "factors=1 1" >twins.csv
    exits 0 compare twins.csv --baseline 1 --csv
    between "$(called 'faster|slower')" 0 5
    simulate run=2 cases=100 noise=0.02 swing=0.2 drift=0.2 "factors=1 1.1" >unlike.csv
    exits 0 compare unlike.csv --baseline 1 --csv
    between "$(called slower)" 90 100
}

test_a_plan_that_was_carried_over_has_its_luck_in_the_margin() {
    local plans
    for plans in 5 1; do
        simulate "${QUIET[@]}" run=1 | sed "1s/\$/,plans/; 2,\$s/\$/,$plans/" >old.csv
        simulate "${QUIET[@]}" run=2 factors=1.12 | sed "1s/\$/,plans/; 2,\$s/\$/,$plans/" >new.csv
        exits 0 compare old.csv new.csv --csv
        equal "$(called slower)" $((plans == 5 ? 24 : 0))
    done
}

# These are the rows of the backend that differed most between two real runs: up to 2.7 times.
test_two_runs_of_release_0_1_0_on_one_machine_show_no_regression() {
    local run
    for run in first second; do
        sed '1s/$/,chosen_by/; 2,$s/$/,backend=fftw/' "$DATA/release-1-$run-run.csv" >$run.csv
    done
    exits 0 compare first.csv second.csv --fail-on-regression 10 --brief
    has out 'None of 36 cases got more than 10% slower'
    has out 'rest on one run'
}

test_twins_are_seldom_called_apart_in_cases_that_are_noisier_than_their_neighbours() {
    local rougher
    for rougher in 2 4 10; do
        simulate run=3 cases=4000 noise=0.05 rough=4 rougher=$rougher "factors=1 1" >twins.csv
        exits 0 compare twins.csv --csv
        between "$(cells out size verdict | awk -F'|' '$1 % 4 == 0 && $2 ~ /er$/' | wc -l)" 10 50
    done
}

run_tests "$@"
