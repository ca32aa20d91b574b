# shellcheck shell=bash disable=SC2016
# Waits, phases, overlap and limits, on the fake device. Its clock is its own, so figures are exact:
# 16 x 125 is 16000 bytes, which take 16 us up, 8 us to transform and 32 us down.
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

# fake OPTIONS ARGUMENT...
fake() {
    use_fake_clock
    exits 0 --backend "$FAKE$1" --size 16 --batch "${BATCH:-125}" "${@:2}"
}

rounded() { cells out "$@" | tr '|' '\n' | awk '{ printf "%.3g ", $1 }'; }

test_each_phase_is_billed_to_itself() {
    fake '' --io roundtrip --host-memory pinned,pageable
    equal "$(rounded time_us upload_us execute_us download_us device_us)" "56 16 8 32 8 104 32 8 64 8 "
    equal "$(rounded upload_gb_per_s download_gb_per_s first_us)" "1 0.5 8 0.5 0.25 8 "
    equal "$(column out plan_us)" "7000 7000"
}

test_lanes_overlap_in_steady_state() {
    fake '' --io resident,input,roundtrip --lanes 1,3
    equal "$(rounded time_us)" "8 8 24 16 56 32 "
    every out '($1 == "roundtrip") == ($2 != "")' io download_us
}

test_each_row_names_its_limit() {
    fake '' --io resident,input,roundtrip --lanes 1,3
    equal "$(column out limit)" "memory memory bus-up bus-up bus-serial bus-both"
    equal "$(rounded percent_of_limit)" "20 20 66.7 100 85.7 100 "
    equal "$(cells out copy_gb_per_s | uniq)" 20
}

test_a_serial_transfer_waits_for_every_batch() {
    fake :wait=4 --io resident,roundtrip
    equal "$(rounded latency_us execute_us)" "12 12 60 12 "
    every out '$1 == "resident" ? $2 >= 8 && $2 < 8.04 : ($2 - 60) ^ 2 < 0.01' io time_us
}

test_short_bursts_in_place_do_not_pay_for_the_wait() {
    fake :wait=40 --io resident --placement in
    equal "$(rounded time_us)" "8 "
    lacks out zeros
}

test_emptying_the_cache_is_off_the_clock() {
    fake '' --io resident --cache cold
    equal "$(rounded time_us)" "8 "
}

test_axes_that_do_not_apply_collapse() {
    exits 0 --backend "$FAKE,naive" --size 8,8 --batch 1 --io roundtrip,resident --host-memory pageable,pinned --dry-run
    equal "$(cut -f2,4 out | paste -sd,)" $'fake\troundtrip pageable,naive\tresident,fake\troundtrip pinned,fake\tresident'
}

test_nothing_falls_back_quietly() {
    fake :pinning=fails --io roundtrip --host-memory pinned,pageable
    equal "$(column out status)" "no-memory ok"
    fake '' --io resident --input-type float,int8 --work fft,power
    equal "$(column out status)" "ok unsupported unsupported unsupported"
    fake '' --io resident --batch 2^17,1
    equal "$(column out status)" "ok no-memory ok"
}

# The first two buffers are for measuring the link.
pinned() { cells trace call amount | sed -n 's/^pin|//p' | tail -n +3 | paste -sd' '; }

test_a_problem_s_scenarios_share_their_pinned_memory() {
    fake :trace=trace --io input,roundtrip --lanes 1,2 --repeat 1
    equal "$(rounded time_us)" "24 16 56 32 "
    equal "$(pinned)" "16000 16000 16000 16000"
}

test_large_buffers_are_verified_with_or_without_pinned_memory() {
    local large=(--io resident --size 2 --batch 600000 --repeat 1 --max-time 0.001)
    use_fake_clock
    exits 0 --backend "$FAKE:memory=64:trace=trace" "${large[@]}"
    has trace '^pin,8388608$'
    equal "$(column out status)" ok
    exits 0 --backend "$FAKE:memory=64:pinning=fails" "${large[@]}"
    equal "$(cells out status message)" "ok|"
}

test_every_device_in_turn() {
    fake :device=all --io resident
    equal "$(cells out entry options device | paste -sd' ')" "1|device=0|Fake 0 2|device=1|Fake 1"
    exits 1 --backend "$FAKE:device=2"
    has err 'there is no device 2'
}

with_nvml() { LD_LIBRARY_PATH=$BUILD/tests/plugins fake '' --io resident "$@"; }

test_a_busy_card_is_flagged() {
    with_nvml --no-energy
    lacks err 'using Fake|Fake 0 is slowed'
    NVML_PROCESSES=2 with_nvml --no-energy --backend "$FAKE"
    lacks err 'using Fake'
    NVML_PROCESSES=2 with_nvml --no-energy
    has err 'another program is using Fake 0'
    every out '$1 ~ /busy/' flags
    NVML_PERCENT=80 with_nvml --no-energy
    has err 'another program is using Fake 0'
}

test_our_own_work_on_a_card_is_no_load() {
    NVML_BUSY_ONCE_THERE_IS=worked LD_LIBRARY_PATH=$BUILD/tests/plugins \
        fake :fault=slow:at=destroy:once=worked --io resident --size 32 --no-energy
    lacks err 'using Fake'
}

test_a_throttled_card_is_flagged() {
    NVML_REASONS=0x20 with_nvml --no-energy
    has err 'Fake 0 is slowed by heat'
    every out '$1 ~ /throttled/ && $2 == ""' flags joules_per_transform
}

test_a_mig_instance_is_not_given_the_whole_cards_figures() {
    NVML_MIG=1 NVML_PROCESSES=2 NVML_PERCENT=80 NVML_REASONS=0x20 with_nvml
    has err 'Fake 0 is a MIG instance'
    lacks err 'using Fake'
    every out '$1 ~ /throttled/ && $2 == ""' flags joules_per_transform
}

test_entries_have_an_exclusive_card_in_turn() {
    use_fake_clock
    NVML_EXCLUSIVE=1 LD_LIBRARY_PATH=$BUILD/tests/plugins exits 0 --size 8,16 --batch 1 \
        --backend "$FAKE,$FAKE:ns=8,$FAKE:device=1" --max-time 0.001 --repeat 2 --no-energy
    equal "$(cells out status repeats | uniq -c | xargs)" "12 ok|2"
    # Without NVML nothing tells of the mode, and the second worker is turned away.
    NVML_EXCLUSIVE=1 exits 1 --size 8 --batch 1 --backend "$FAKE,$FAKE:ns=8" "${BRIEFLY[@]}"
    has err 'the card is busy'
}

# 100 W for 8 us, over 125 transforms. The power is read on the real clock.
test_energy() {
    BATCH=500 with_nvml
    every out '$1 > 3.2e-6 && $1 < 12.8e-6' joules_per_transform
}

test_energy_is_not_read_where_the_card_is_mostly_idle() {
    NVML_ENERGY_LOG=$PWD/looks with_nvml
    every out '$1 == "ok" && $2 == ""' status joules_per_transform
    BATCH=500 NVML_ENERGY_LOG=$PWD/looks LD_LIBRARY_PATH=$BUILD/tests/plugins fake "" --io roundtrip
    every out '$1 == "ok" && $2 == ""' status joules_per_transform
    [ ! -e looks ] || fail "the counter was looked at"
}

# Otherwise a cold batch's energy would mostly be that of overwriting the cache.
test_energy_is_read_without_evictions() {
    BATCH=500 LD_LIBRARY_PATH=$BUILD/tests/plugins fake :trace=trace --io resident --cache cold --repeat 1
    every out '$1 > 0' joules_per_transform
    cells trace call amount | awk -F'|' '$0 == "execute|1" { printf "x" } $1 == "copy" { printf "E" }' >calls
    has calls 'ExE.*x{20}'
}

# A reading looks at this card's counter five to seven times.
test_energy_is_read_in_one_repeat_only() {
    NVML_ENERGY_LOG=$PWD/looks BATCH=500 with_nvml --repeat 3
    every out '$1 == 3 && $2 > 0' repeats joules_per_transform
    (($(wc -l <looks) <= 7)) || fail "the counter was looked at $(wc -l <looks) times"
}

test_other_load_on_the_cpu_is_flagged() {
    need_linux
    local i spinners=()
    for ((i = 0; i < $(nproc); i++)); do
        timeout 60 sh -c 'while :; do :; done' &
        spinners+=($!)
    done
    fftcompare --backend naive --size 8 --batch 1 --max-time 0.5 --target-error 1e-9 >out 2>err || true
    kill "${spinners[@]}"
    has err 'other programs are using'
    every out '$1 ~ /busy/' flags
}

run_tests "$@"
