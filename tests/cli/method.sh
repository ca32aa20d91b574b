# shellcheck shell=bash disable=SC2016
# The rules of docs/method.md that a row's figures do not show. The plugins list what they were
# asked to do in the file `trace`, and keep their own time.
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

HOST=$TRACED:trace=trace
DEVICE=$FAKE:trace=trace

# traced BACKENDS ARGUMENT...: every run of this file. The first plugin provides the clock.
traced() {
    rm -f trace
    preload_in_workers "${1%%:*}"
    exits "${STATUS:-0}" --backend "$1" --io resident --seed 1 --max-time 600 --repeat "${REPEATS:-1}" "${@:2}"
}

# The calls of the turns of the only case, in the file `turns`. After them each backend is woken
# twice more: to be verified, and tested for shortcuts.
keep_turns() {
    cells trace name wake | uniq | head -n -$((2 * $(cells out samples | wc -l))) |
        tail -n "$(cells out samples | awk '{ n += $1 } END { print n }')" >wakes
    awk -F, 'NR == FNR { turn[$0]; next } FNR == 1 || ($1 "|" $3) in turn' wakes trace >turns
}

# on_host BACKENDS ARGUMENT...
on_host() {
    traced "$@"
    keep_turns
}

SMALL=(--size 4 --batch 4)

test_turns_are_shuffled() {
    on_host "$HOST:name=a,$HOST:name=b,$HOST:name=c" "${SMALL[@]}"
    cut -d'|' -f1 wakes | paste -d '' - - - >rounds
    equal "$(grep -cxE 'abc|acb|bac|bca|cab|cba' rounds)" 20
    [ "$(cut -c1 rounds | sort -u | wc -l)" -gt 1 ] || fail "one always goes first: $(cat rounds)"
}

test_every_turn_starts_on_the_same_core_and_may_leave_it() {
    need_linux
    on_host "$HOST:name=a,$HOST:name=b" "${SMALL[@]}"
    every turns "\$1 >= 0 && \$1 == $(cells turns cpu | head -n 1) && \$2 == 0" cpu pinned
}

test_the_buffers_of_every_repeat_have_their_memory_before_planning() {
    preload_in_workers "$TRACED"
    exits 0 --backend "$HOST:ns=1000000" --size 4 --batch 6000 --repeat 2 --max-time 0.001
    every trace '$1 == 0' absent
}

# Twenty turns last for the 40 ms in which stalls are watched for.
test_a_backend_that_is_sure_stays_in_with_its_rival() {
    traced "$HOST" "${SMALL[@]}"
    equal "$(column out samples)" 20
    traced "$HOST,$HOST:wavers=0.3" "${SMALL[@]}"
    every out "\$1 > 20 && \$1 == $(cells out samples | tail -n 1)" samples
}

# Each worker gets its own plugin's clock. The device takes 8 us.
turns_of_card_and_host() {
    rm -f started
    printf '%s\n' "[ -e started ] && clock=$TRACED || clock=$FAKE" ': >started' \
        'LD_PRELOAD=$clock exec "$@"' >wrapper
    FFTCOMPARE_WORKER_WRAPPER='sh wrapper' exits 0 --backend "$FAKE:ns=500,$TRACED:wavers=0.3:ns=$1" \
        "${SMALL[@]}" --io resident --seed 1 --max-time 600 --repeat 1 --target-error 0.001 --no-energy
    column out samples
}

test_a_card_stays_in_with_a_cpu_only_if_it_is_close() {
    local card host
    read -r card host < <(turns_of_card_and_host 8000)
    ((card == host && card > 20)) || fail "$card and $host turns"
    read -r card host < <(turns_of_card_and_host 80000)
    ((card <= 10 && host > 20)) || fail "$card and $host turns"
}

# A batch takes 10 us on the host and 8 us on the device.
test_a_sample_hides_the_clock_and_the_wait() {
    on_host "$HOST" "${SMALL[@]}"
    every turns '$1 == 1 || ($1 >= 50 && $1 <= 51)' count
    has turns '^a,5[01],'
    traced "$DEVICE" --size 16 --batch 125
    has trace '^execute,25[01]$'
}

# A batch of 1 ms leaves room for two samples, so their median would show a slow first one.
test_a_turn_starts_with_an_untimed_warm_up() {
    traced "$HOST:ns=1000000:stalls=1" "${SMALL[@]}"
    every out '$1 == 1000' time_us
}

# calls_a_turn: how many turns had one call, how many two, and so on.
calls_a_turn() { cells turns name wake | uniq -c | awk '{ print $1 }' | sort | uniq -c | xargs; }

test_a_long_batch_is_warmed_up_only_after_a_rival() {
    on_host "$HOST:ns=7000000" --size 4 --batch 1
    equal "$(calls_a_turn)" "6 1"
    on_host "$HOST:ns=7000000:name=a,$HOST:ns=7000000:name=b" --size 4 --batch 1
    local changes
    changes=$(cut -d'|' -f1 wakes | sed '1i b' | uniq | tail -n +2 | wc -l)
    equal "$(calls_a_turn)" "$((12 - changes)) 1 $changes 2"
}

test_one_slow_sample_does_not_move_a_turn() {
    traced "$HOST:stalls=3" "${SMALL[@]}"
    every out '$1 == 10' time_us
}

STALLING=$BUILD/tests/plugins/stalling.so

# In truth 0.6 us and 12 ms in 1,100 make 11.5 us, and 10 us make 20.9.
test_stalls_that_recur_are_flagged_and_in_the_mean() {
    REPEATS=3 traced "$STALLING:us=0.6:period=1100:stall=12000,$STALLING:us=0.6" "${SMALL[@]}"
    every out '$1 == 1 ? $2 ~ /stalls/ && $3 > 9 && $3 < 14 : $2 !~ /stalls/ && $3 == 0.6' \
        entry flags time_mean_us
    REPEATS=5 traced "$STALLING:period=1100:stall=12000" "${SMALL[@]}"
    every out '$1 ~ /stalls/ && $2 == 10 && $3 > 17 && $3 < 26' flags time_us time_mean_us
}

test_stalls_that_all_rivals_meet_are_not_flagged() {
    traced "$STALLING:period=1100:stall=12000,$STALLING:period=900:stall=12000" "${SMALL[@]}"
    every out '$1 !~ /stalls/ && $2 > 15' flags time_mean_us
}

test_timed_data_is_random_and_stays_finite() {
    on_host "$HOST" "${SMALL[@]}"
    every turns '$1 == "random"' data
    on_host "$HOST:ns=2000" --size 16 --batch 2 --placement in
    every turns '$1 == "random"' data
    lacks out zeros
}

# The slower the wait, the fewer executions fit into the time that is allowed for a burst.
test_a_row_that_is_timed_on_zeros_says_so() {
    traced "$DEVICE:wait=10000:ns=1000" --size 16 --batch 1 --placement in,out
    every out '($1 == "in") == ($2 ~ /zeros/)' placement flags
}

test_a_cold_host_has_its_buffers_flushed_before_each_batch() {
    local pages=(--size 4 --batch $(($(getconf PAGESIZE) / 8)))
    on_host "$HOST:ns=400000" "${pages[@]}" --cache cold
    every turns '$1 == 1 && $2 == 100' count flushed
    on_host "$HOST:ns=400000" "${pages[@]}" --cache warm
    every turns '$1 == 0' flushed
}

# all_are_flushed BUFFERS ARGUMENT...
all_are_flushed() {
    local plugin=$BUILD/tests/plugins/flushed.so
    rm -f trace
    preload_in_workers "$plugin"
    exits 0 --backend "$plugin:trace=trace" --size 16 --batch 2 --cache cold "${BRIEFLY[@]}" "${@:2}"
    every trace "\$1 == $1 && \$2 == $1" buffers flushed
}

test_a_cold_host_has_the_buffers_of_every_stage_flushed() {
    all_are_flushed 4 --work convolve
    all_are_flushed 4 --work power --input-type int16
    all_are_flushed 4 --layout channels
}

# The device's calls, in the file `calls`, as one letter each: E for a copy of at least twice its
# cache of 1 MiB, x for one batch, and X for more.
cold_device() {
    traced "$DEVICE:cache=1048576" --size 16 "$@"
    cells trace call amount | awk -F'|' '$1 == "execute" { begun = 1; printf $2 == 1 ? "x" : "X" }
        begun && $1 == "copy" && $2 >= 2097152 { printf "E" }' >calls
}

# Calibration comes first, and verification last.
test_a_cold_device_has_its_cache_overwritten_before_each_batch() {
    cold_device --batch 125 --cache cold
    has calls '^[xX]+(Ex){12,}x+$'
    lacks out one-round
    cold_device --batch 125 --cache warm
    lacks calls E
}

test_cold_lanes_run_one_round_and_say_so() {
    cold_device --batch 125 --cache cold --lanes 3
    has calls '(Exxx){2}'
    lacks calls 'Ex{4,}E'
    every out '$1 ~ /one-round/' flags
}

test_lanes_that_outgrow_the_cache_need_no_flush() {
    cold_device --batch 8192 --cache cold --lanes 2
    lacks calls E
    every out '$1 == "ok" && $2 !~ /one-round/' status flags
}

# A transform moves 16 bytes a point: here 2.5 TB/s for each CPU, and 160 TB/s on the device.
test_a_cpu_has_a_lower_ceiling_than_a_device() {
    local ns
    ns=$(awk -v cpus="$(nproc)" 'BEGIN { printf "%.9f", 16 * 4096 / (2500 * cpus) }')
    STATUS=1 traced "$HOST:ns=$ns" --size 4 --batch 1024
    every out '$1 == "implausible" && $2 ~ /TB.s/' status message
    traced "$DEVICE:ns=0.0001" --size 4 --batch 1024
}

test_a_cpu_quota_that_runs_out_is_flagged() {
    need_linux
    use_made_up_cgroup
    CGROUP_THROTTLES=1 traced "$HOST" "${SMALL[@]}"
    every out '$1 ~ /throttled/' flags
    has err 'the CPU is slowed'
}

run_tests "$@"
