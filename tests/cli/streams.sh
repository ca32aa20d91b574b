# shellcheck shell=bash disable=SC2016
# --tail and --rate, on plugins that keep their own clock, so that every figure is exact.
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

STALLING=$BUILD/tests/plugins/stalling.so
LATENCIES=(latency_p50_us latency_p99_us latency_p999_us latency_max_us latency_samples)

# host OPTIONS ARGUMENT...: a batch has 20 samples and takes 10 us, so 1M gives it 20 us.
host() {
    preload_in_workers "$STALLING"
    exits "${STATUS:-0}" --backend "$STALLING$1" --size 4 --batch 5 --repeat "${REPEAT:-1}" "${@:2}"
}

# device OPTIONS ARGUMENT...: 1000 samples take 8 us up, 4 us to transform and 16 us down.
device() {
    use_fake_clock
    exits 0 --backend "$FAKE$1" --size 2 --batch 500 --repeat 1 "${@:2}"
}

test_there_is_no_tail_unless_it_is_asked_for() {
    host ''
    equal "$(cells out tail rate "${LATENCIES[@]}" period_us headroom late_batches)" "|||||||||"
}

test_a_stall_in_200_calls_shows_in_the_tail_and_not_in_the_time() {
    host :every=200 --tail 10000
    equal "$(cells out time_us "${LATENCIES[@]}")" "10|10|10|5010|5010|10000"
    equal "$(cells out tail rate headroom late_batches)" "10000|||"
    host :every=50 --tail 1k
    equal "$(cells out "${LATENCIES[@]}")" "10|5010||5010|1000"
}

test_a_percentile_needs_ten_samples_beyond_it() {
    host '' --tail 999
    equal "$(cells out "${LATENCIES[@]}")" "10|||10|999"
    host '' --tail 19
    equal "$(cells out "${LATENCIES[@]}")" "|||10|19"
}

test_repeats_share_the_batches_and_pool_them() {
    REPEAT=4 host :every=50 --tail 1003
    equal "$(cells out repeats "${LATENCIES[@]}")" "4|10|5010||5010|1003"
    REPEAT=3 host '' --tail 2 --rate 1M
    equal "$(cells out latency_samples headroom)" "2|2"
}

test_a_backend_that_keeps_up_has_no_late_batch() {
    host '' --rate 1M --tail 1000
    equal "$(cells out rate period_us headroom late_batches flags "${LATENCIES[@]}" | sed s/busy//)" \
        "1000000|20|2|0||10|10||10|1000"
}

# A stall of 1000 us is worked off at 10 us a batch, so it makes 100 batches late.
test_a_stall_is_charged_to_every_batch_that_it_delays() {
    host :every=200:stall=1000 --rate 1M --tail 2000
    every out '$1 > 900 && $1 <= 1000 && $2 >= 990 && $3 == 1010' late_batches latency_p99_us latency_max_us
    equal "$(cells out time_us headroom)" "10|1.33333"
}

test_stalls_that_a_median_hides_can_take_all_the_headroom() {
    host :every=200 --rate 1M --tail 2000
    equal "$(cells out time_us headroom)" "10|0.571429"
}

test_a_backend_that_cannot_keep_up_is_given_up() {
    host :us=1000 --rate 1M --tail 20000
    equal "$(cells out status headroom)" "ok|0.02"
    every out '$1 ~ /fell-behind/ && $2 >= 650 && $2 <= 652 && $3 == $2' flags latency_samples late_batches
}

test_one_long_stall_is_not_taken_for_falling_behind() {
    host :every=1500:stall=400000 --rate 1M --tail 1000
    every out '$1 !~ /fell-behind/ && $2 == 1000 && $3 == 400010' flags latency_samples latency_max_us
}

test_a_rate_turns_the_tail_on() {
    host :us=100 --rate 40k
    equal "$(cells out tail period_us latency_samples)" "|500|2000"
}

test_overlapping_windows_fall_due_sooner() {
    host '' --rate 100k --tail 20 --layout contiguous,overlap=75
    equal "$(column out period_us)" "200 50"
    host '' --rate 100k --tail 20 --layout overlap=75 --batch 1,2
    equal "$(column out period_us)" "50 10 20"
}

test_the_tail_of_a_device_is_one_round_trip_with_any_lanes() {
    device '' --io roundtrip --lanes 1,3 --tail 30
    equal "$(cells out time_us latency_p50_us | paste -sd' ')" "28|28 16|28"
}

test_lanes_keep_up_where_one_cannot() {
    device '' --io roundtrip --lanes 1,3 --rate 50M --tail 100
    equal "$(column out headroom)" "0.714286 1.25"
    equal "$(column out late_batches)" "100 100"
    # One lane loses 8 us on each batch. Three pass every batch through without a delay.
    equal "$(column out latency_max_us)" "820 28"
}

test_an_idle_lane_does_not_delay_the_news_that_a_batch_is_through() {
    device '' --io roundtrip --lanes 3 --rate 10M --tail 30
    every out '$1 >= 28 && $1 <= 28.2 && $2 == 0' latency_max_us late_batches
}

# Alone, a batch and its wait take 14 us, and one falls due every 8.
test_resident_batches_that_are_due_share_a_wait() {
    device :wait=10 --io resident --rate 125M --tail 300
    every out '$1 > 1.9 && $1 <= 2 && $2 < 40' headroom latency_max_us
}

test_restoring_and_evicting_are_off_the_timetable() {
    use_fake_clock
    exits 0 --backend "$FAKE:ns=200" --size 2 --batch 100 --repeat 1 --io resident --lanes 1,3 \
        --placement in,out --cache warm,cold --rate 4M --tail 400
    every out '$1 >= 40 && $1 <= 40.2 && $2 == 0 && $3 == 1.25' latency_max_us late_batches headroom
}

test_data_that_feeds_on_itself_stays_finite() {
    host :trace=trace --placement in --rate 1M --tail 2000
    # The batches that find its headroom, and then the paced ones.
    equal "$(uniq -c trace | awk '$1 >= 4000 { print $2 }')" a,1,1
}

test_the_output_of_the_stream_is_verified() {
    host :drowsy=1 --tail 200
    STATUS=1 host :drowsy=1 --tail 200 --rate 1M
    every out '$1 == "wrong" && $2 ~ /^at the end of the stream/ && $3 $4 == "" && $5 == 1e6' \
        status message headroom latency_max_us rate
}

test_one_backend_streams_at_a_time() {
    host ":trace=trace:name=a,$STALLING:trace=trace:name=b" --rate 1M --tail 300
    equal "$(cells trace name count | uniq -c | awk '$1 >= 600 { print $2 }' | paste -sd' ')" "a|1 b|1"
}

test_a_long_stream_is_not_silence() {
    host :naps=1000 --tail 2500 --timeout 2
    equal "$(cells out status latency_samples)" "ok|2500"
}

test_rates_are_in_powers_of_ten() {
    local pair
    for pair in '30.72 M=30720000' 1.5g=1500000000 1.234567e6=1234567; do
        host '' --rate "${pair%=*}" --tail 1
        equal "$(column out rate)" "${pair#*=}"
    done
}

test_bad_values_are_refused() {
    local value
    for value in 0 -1 '' fast 1M,2M 100MHz 2^20 0x10 nan inf 1e19 1e3k k; do
        refuses "--rate" --rate "$value" --dry-run
    done
    for value in 0 -5 1.5 all 2e9; do refuses "--tail '$value'" --tail "$value" --dry-run; done
}

test_a_slow_timetable_is_announced() {
    host '' --rate 20 --tail 601 --dry-run
    has err 'take 10 minutes to fall due'
    host '' --rate 20 --dry-run
    lacks err 'fall due'
}

test_a_run_is_resumed_only_with_its_own_rate_and_tail() {
    host '' --size 2 --rate 1M --tail 20 --output whole.csv
    head -n 2 whole.csv >cut.csv
    STATUS=2 host '' --size 2 --rate 2M --tail 20 --output cut.csv --resume
    has err "another --rate \('1000000', and this run has '2000000'\)"
    STATUS=2 host '' --size 2 --rate 1M --output cut.csv --resume
    has err "another --tail"
    host '' --size 2 --rate 1e6 --tail 20 --output cut.csv --resume
    equal "$(cells cut.csv size headroom)" "$(cells whole.csv size headroom)"
}

test_shards_merge_only_with_those_of_their_rate() {
    host '' --size 2 --rate 1M --tail 20 --shard 1/2 --output 1.csv
    host '' --size 2 --rate 1M --tail 20 --shard 2/2 --output 2.csv
    host '' --size 2 --rate 2M --tail 20 --shard 2/2 --output other.csv
    exits 0 merge 1.csv 2.csv
    equal "$(cells out size rate headroom latency_p50_us | sort | paste -sd' ')" \
        "2|1000000|1|10 4|1000000|2|10"
    exits 1 merge 1.csv other.csv
}

IN_PAIRS=yes run_tests "$@"
