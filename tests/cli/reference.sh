#!/bin/bash
# The word `reference`.
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

test_alone_it_has_each_measured_case_once() {
    local case=(device backend options size batch kind precision placement layout io lanes input_type work)
    exits 0 merge "$SOURCE/results/measured"
    cells out "${case[@]}" | sort -u >expected
    exits 0 merge reference
    cells out "${case[@]}" | sort | diff expected -
}

test_a_library_that_ran_one_case_does_not_stand_for_its_machine() {
    results device=mine memory=host time_us=900 size={1024,4096,65536,262144}" batch="{1,64} >mine.csv
    exits 0 compare mine.csv reference published --claims Cell --brief
    has out '^  (cufft|vkfft-cuda) +H100 .*x faster'
    lacks out '^  torch-cuda'
    has out 'H100 +[0-9.]+-[0-9.]+ +resident +out +1-64'
}

test_beside_a_file_it_has_that_file_s_work_in_every_io_case() {
    results device=mine memory=host "size=4096 batch=16 time_us=900" >mine.csv
    exits 0 merge reference mine.csv
    equal "$(cells out size batch placement work | sed 's/|$/|fft/' | sort -u)" "4096|16|out|fft"
    has out 'H100.*,roundtrip,'
    exits 0 compare mine.csv reference --brief
    has out '^  a +mine .* baseline'
    has out 'H100 .* [0-9]{3}x faster'
}

test_it_says_when_it_has_nothing_to_offer() {
    results "size=4097 time_us=900" >mine.csv
    exits 0 merge mine.csv reference
    has err 'reference results have none of your problems'
    equal "$(cells out size)" 4097
}

test_a_folder_of_that_name_comes_first() {
    mkdir reference
    results "size=4097 time_us=900" >reference/old.csv
    exits 0 merge reference
    equal "$(cells out size)" 4097
}

test_a_problem_that_it_lacks_is_shown_beside_the_nearest() {
    results device=mine memory=host "size=4100 batch=16 time_us=900" >mine.csv
    exits 0 compare mine.csv reference --brief
    has out 'reference results lack 1 of your problems, so these get no ratio'
    has out '^  nearest +[a-z-]+ on H[12]00 +409[36] x 16 '
    has out '^    fftcompare run --size 4100 --batch 16 --io resident$'
    lacks out 'faster|slower'
}

test_it_gives_no_verdict_on_a_workload_that_it_mostly_lacks() {
    MORE=(calls)
    results device=mine memory=host "size=4096 batch=64 calls=10 time_us=700" \
        "size=3000 batch=64 calls=900 time_us=2000" >mine.csv
    exits 0 compare mine.csv reference
    has out 'Total of the workload, 910 calls of 2 problems$'
    has out 'reference results have only 1 of these problems'
    lacks out 'For this workload|For these calls'
    exits 0 compare mine.csv reference --json
    has <(json 'd["warnings"][0]') 'partial-total.* have only 1 of these problems'
    results device=mine memory=host "size=4096 batch=64 calls=10 time_us=700" >mine.csv
    exits 0 compare mine.csv reference
    has out 'For this workload'
}

test_its_own_program_does_not_weigh_the_users_rows() {
    results device=mine memory=host "size=52 batch=702 time_us=70" >mine.csv
    exits 0 compare mine.csv reference
    lacks out 'Total|total'
}

run_tests "$@"
