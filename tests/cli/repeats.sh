# shellcheck shell=bash disable=SC2016
# How a run repeats its cases.
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

SEARCHING=$BUILD/tests/plugins/searching.so:trace=trace
QUICKLY=(--batch 1 --max-time 0.001)

# The plan of size 4 only starts the library.
test_five_passes_in_fresh_processes_give_one_row_a_case() {
    exits 0 --backend "$SEARCHING" --size 8,16 "${QUICKLY[@]}"
    equal "$(column trace size)" "4 8 16 8 16 8 16 8 16 8 16"
    equal "$(cells trace process | uniq -c | awk '{ printf $1 }')" 32222
    equal "$(cells out size repeats format | paste -sd' ')" "8|5|3 16|5|3"
}

test_the_time_is_the_median_of_the_repeats_and_samples_name_theirs() {
    exits 0 --backend naive --size 8 "${QUICKLY[@]}" --repeat 3 --samples turns.csv
    cells out repeat_times_us | tr ' ' '\n' | sort -g >sorted
    equal "$(wc -l <sorted)" 3
    equal "$(cells out time_us)" "$(sed -n 2p sorted)"
    every out '$1 <= $2 && $2 <= $3 && $3 <= $4' time_min_us time_low_us time_us time_high_us
    equal "$(cells turns.csv repeat | uniq | paste -sd' ')" "1 2 3"
    equal "$(cells turns.csv repeat | wc -l)" "$(cells out samples)"
}

test_the_repeats_share_six_turns() {
    local repeats
    for repeats in 1 4 5 7; do
        exits 0 --backend naive --size 8 --batch 1 --max-time 1e-6 --repeat $repeats
        cells out samples >>turns
    done
    equal "$(paste -sd' ' turns)" "6 6 6 7"
}

test_every_repeat_is_verified() {
    exits 1 --backend "$SEARCHING:wrong-in=4" --size 8 "${QUICKLY[@]}"
    equal "$(cells out status time_us repeat_times_us)" "wrong||"
    equal "$(cells trace process | uniq | wc -l)" 4
}

test_a_slow_search_is_made_once_unless_asked_for() {
    exits 0 --backend "$SEARCHING:search-ms=120" --size 8,16 "${QUICKLY[@]}" --repeat 2
    equal "$(column trace recalled)" "0 0 0 1 1"
    every out '$1 == 1 && $2 >= 120000' plans plan_us
    rm trace
    exits 0 --backend "$SEARCHING:search-ms=120" --size 8 "${QUICKLY[@]}" --repeat 2 --replan
    equal "$(column trace recalled)" "0 0 0"
    equal "$(column out plans)" 2
}

test_a_convolution_s_way_back_is_searched_for_once_too() {
    exits 0 --backend "$SEARCHING:search-ms=120" --size 8 "${QUICKLY[@]}" --repeat 2 --work convolve
    equal "$(column trace recalled)" "0 0 0 1 1"
    every out '$1 == 1 && $2 >= 240000' plans plan_us
}

test_a_provisional_figure_comes_before_a_late_first_row() {
    exits 0 --backend "$SEARCHING:search-ms=2100" --size 8 "${QUICKLY[@]}" --repeat 2
    has err 'provisional: searching 8 x 1 about [0-9.]+ us'
}

SPINNING=$BUILD/tests/plugins/spinning.so:spins=0

test_the_first_plan_is_not_billed_for_starting_the_library() {
    exits 0 --backend "$SPINNING:start-ms=1000" --size 8 "${QUICKLY[@]}" --repeat 1
    every out '$1 < 1e6' plan_us
}

test_the_memory_of_a_host_plan_is_measured() {
    need_linux
    ! ldd "$BUILD/fftcompare" | grep -q libasan || skip "the sanitizer has a heap of its own"
    exits 0 --backend "$SPINNING:table=3000000" --size 8,64 --batch 1,500 --lanes 1,2 \
        --max-time 0.001 --repeat 1
    every out '$1 >= 2990000 && $1 <= 3010000' plan_bytes
}

test_bad_counts() {
    local count
    for count in 0 -1 2.5 many 1000; do
        refuses "--repeat '$count' should be a whole number" --backend naive --repeat $count
    done
}

IN_PAIRS=yes run_tests "$@"
