# shellcheck shell=bash
# Runs that lack rows, and rows that were left out on purpose.
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

RUN=(--backend 'naive,naive' --batch 1 --repeat 1 --max-time 0.001 --quiet)
GATE=(--fail-on-regression 1e9)

# Eight rows, and the same without those of the last size.
whole_and_cut() {
    exits 0 "${RUN[@]}" --size "${1:-2,4,8,16}" --output whole.csv
    head -n 7 whole.csv >cut.csv
}

test_every_output_says_first_that_a_run_is_incomplete() {
    local said='Incomplete: 2 of 8 rows are missing from the run in cut.csv'
    whole_and_cut
    exits 0 compare whole.csv
    lacks out Incomplete
    exits 0 compare cut.csv
    has <(head -n 1 out) "$said.*--resume"
    has <(tail -n 23 out) "$said"
    exits 0 compare cut.csv --brief
    has <(sed -n 3p out) "$said"
    exits 0 compare cut.csv --markdown
    has <(sed -n 3p out) "$said"
    exits 0 compare cut.csv --csv
    has err "$said"
    exits 0 compare cut.csv --json
    has <(sed -n 4p out) '"kind": "incomplete"'
    exits 0 report "$PWD/cut.csv" --output r.html
    has <(grep -m1 '^<p' r.html) "$said"
}

test_the_gate_fails_until_the_run_is_resumed() {
    whole_and_cut
    exits 1 compare cut.csv "${GATE[@]}"
    has out 'The gate fails, because rows are missing'
    lacks out 'No case was left undecided'
    exits 1 compare cut.csv whole.csv "${GATE[@]}"
    exits 1 compare cut.csv cut.csv "${GATE[@]}"
    exits 0 "${RUN[@]}" --size 2,4,8,16 --output cut.csv --resume
    exits 0 compare cut.csv "${GATE[@]}"
}

test_a_run_in_two_files_is_whole() {
    whole_and_cut
    sed 2,7d whole.csv >rest.csv
    exits 0 compare cut.csv rest.csv
    lacks out Incomplete
}

test_where_misses_only_rows_that_it_would_have_let_through() {
    whole_and_cut
    exits 0 compare whole.csv --where size=4 "${GATE[@]}"
    exits 0 compare cut.csv --where 'size<16' "${GATE[@]}"
    exits 1 compare cut.csv --where 'size>4' "${GATE[@]}"
    exits 1 compare cut.csv --where backend=naive "${GATE[@]}"
}

test_a_file_that_merge_chose_says_so() {
    whole_and_cut
    exits 0 merge whole.csv --where size=4 --output chosen.csv
    equal "$(column chosen.csv chosen_by)" 'size=4 size=4'
    exits 0 compare chosen.csv "${GATE[@]}"
    exits 0 merge chosen.csv
    exits 1 merge cut.csv --where 'size>4' --output still-cut.csv
    exits 1 compare still-cut.csv "${GATE[@]}"
}

test_one_shard_is_whole_by_itself_but_two_of_three_are_not() {
    local shard
    for shard in 1 2 3; do exits 0 "${RUN[@]}" --size 2..64 --shard $shard/3 --output $shard.csv; done
    exits 0 compare 1.csv "${GATE[@]}"
    exits 0 merge 1.csv 2.csv 3.csv --output all.csv
    exits 0 compare all.csv "${GATE[@]}"
    exits 0 compare 1.csv 2.csv --brief
    has out 'Incomplete: 4 of 12 rows are missing from the sweep'
    head -n 3 1.csv >cut.csv
    exits 1 compare cut.csv "${GATE[@]}"
    has out 'Incomplete: 2 of 4 rows'
}

test_half_a_workload_gets_no_total() {
    whole_and_cut 2:calls=1,4:calls=1,8:calls=1,16:calls=900
    exits 0 compare whole.csv --brief
    has out 'Total of the workload'
    exits 0 compare cut.csv --brief
    says 'so the workload gets no total'
    lacks out 'Total of|Partial total|For th'
}

run_tests "$@"
