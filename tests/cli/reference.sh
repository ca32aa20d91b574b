#!/bin/bash
# The word `reference`.
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

test_alone_it_has_each_measured_case_once() {
    local case=(device backend options size batch kind precision layout io lanes input_type work)
    exits 0 merge "$SOURCE/results/measured"
    cells out "${case[@]}" | sort -u >expected
    exits 0 merge reference
    cells out "${case[@]}" | sort | diff expected -
}

test_a_library_that_ran_one_case_does_not_stand_for_its_machine() {
    results device=mine memory=host time_us=900 size={1024,4096,65536,262144}" batch="{1,64} >mine.csv
    exits 0 compare mine.csv reference published --claims Cell --brief
    equal "$(grep -cE '^  [a-z-]+ +H100 .* 8 +[0-9]+$' out)" 2
    has out 'H100 +[0-9.]+-[0-9.]+ +resident +out +1-64'
}

test_beside_a_file_it_has_that_file_s_work_in_every_io_case() {
    results device=mine memory=host "size=4096 batch=16 time_us=900" >mine.csv
    exits 0 merge reference mine.csv
    equal "$(cells out size batch placement work | sed 's/|$/|fft/' | sort -u)" "4096|16|out|fft"
    has out 'H100.*,roundtrip,'
    exits 0 compare mine.csv reference --brief
    has out 'resident: speed-up over a on mine'
    has out 'H100 +[0-9]{2,3}\b'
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

run_tests "$@"
