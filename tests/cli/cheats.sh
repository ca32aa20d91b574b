# shellcheck shell=bash disable=SC2016
# Corners that one execution on random input does not show, in a run and in `check`.
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

CHEAT=$BUILD/tests/plugins/cheat.so

# caught CHEAT STATUS PATTERN ARGUMENT...: beside the same plugin without the cheat.
caught() {
    exits 1 --backend "$CHEAT:cheat=$1,$CHEAT" --batch 1 --seed 1 "${BRIEFLY[@]}" "${@:4}"
    every out "\$1 == 2 ? \$2 == \"ok\" : \$2 ~ /^($2)\$/ && \$3 ~ /$3/ && \$4 == \"\"" \
        entry status message time_us
}

test_garbage_after_the_second_execution() {
    caught garbage wrong 'after timing' --size 16
    caught garbage wrong 'count is not honoured' --size 16 --placement in --kind c2c,c2r
    caught garbage wrong 'count is not honoured' --size 16 --kind c2r
}

test_a_replayed_output() {
    caught replays wrong 'right on random input' --size 256 --lanes 1,2 --cache warm,cold
    caught replays wrong 'answer to an earlier input' --size 256 --input-type int8
    caught replays wrong 'answer to an earlier input' --size 256 --placement in --input-type int16
}

test_a_cheat_that_starts_in_the_second_repeat() {
    local BRIEFLY=(--max-time 0.001 --repeat 2)
    caught replays:honest-until=out.mark wrong 'earlier input' --size 256
    caught replays:honest-until=in.mark wrong 'after timing' --size 256 --placement in
    caught garbage:honest-until=garbage.mark wrong 'after timing' --size 16
}

test_an_output_remembered_while_the_input_stays() {
    caught remembers implausible 'on new input' --size 4,256
    caught remembers implausible 'on new input' --size 4,256 --input-type int8 --placement in,out
    caught remembers implausible 'on new input' --size 256 --work power --lanes 1,2
}

test_a_thread_that_outlasts_the_call() {
    caught thread 'wrong|implausible' . --size 64,16384 --placement in,out
    caught thread-for-some wrong 'after execute had returned' --size 32
}

test_a_loop_that_runs_part_of_its_count() {
    caught part implausible 'each takes only' --size 2,64,256
    caught most implausible 'each takes only' --size 2,64
    caught part implausible 'each takes only' --size 256 --kind c2r
    caught part wrong 'count is not honoured' --size 16 --placement in --kind c2c,c2r
}

# on_own_clock PLUGIN OPTIONS STATUS
on_own_clock() {
    preload_in_workers "$1"
    exits "$3" --backend "$1:$2" --size 4 --batch 1 --io resident "${BRIEFLY[@]}"
}

test_a_device_is_held_to_the_same_rule() {
    on_own_clock "$FAKE" ns=500:wait=8:share=0.6 1
    every out '$1 == "implausible" && $2 ~ /leaves executions out/' status message
    on_own_clock "$FAKE" ns=500:wait=8 0
}

test_what_a_call_itself_costs_is_no_cheat() {
    local call
    for call in 0.05 0.6 3 100; do
        on_own_clock "$BUILD/tests/plugins/stalling.so" "us=1:call=$call" 0
    done
}

# The timed count is under 8, so it takes no longer than one execution.
# Load can bring the count down to 1, where the whole millisecond is timed.
test_a_slow_loop_that_runs_only_its_first_execution() {
    exits 1 --backend "$CHEAT:cheat=slow-part" --size 8,16 --kind c2c,c2r --batch 1 "${BRIEFLY[@]}"
    every out '$1 == "implausible" || $1 == "ok" && $2 >= 1000' status time_us
}

test_a_dropped_bin_in_half_precision() {
    caught no-dc wrong 'right on random input' --size 8192 --precision half --kind c2c,c2r
    caught no-nyquist wrong 'right on random input' --size 8192 --precision half --kind c2c,c2r
}

test_a_gain_in_half_precision() {
    caught gain wrong 'gain is off by 2.5%' --size 8192 --precision half
}

# checked CHEAT PATTERN ARGUMENT...
checked() {
    exits 1 check "$CHEAT:cheat=$1" --kind c2c "${@:3}"
    has out "$2"
}

test_check_catches_them() {
    export ASAN_OPTIONS=quarantine_size_mb=0:$ASAN_OPTIONS
    checked garbage 'after timing' --size 16 --precision single
    checked replays 'right on random input' --size 256 --precision single
    checked remembers 'on new input' --size 256 --precision single
    checked thread-for-some 'after execute had returned' --size 32 --precision single
    checked part 'each takes only' --size 256 --precision single
    checked no-dc 'DC, Nyquist' --size 8192 --precision half
    checked gain 'gain is off' --size 8192 --precision half
    exits 0 check "$CHEAT" --size 16,15
}

run_tests "$@"
