# shellcheck shell=bash disable=SC2016
# Figures beside the time that could mislead: the limit, the energy and the device's own time.
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

askew() {
    use_fake_clock
    WRAPPED=$FAKE exits 0 --backend "$BUILD/tests/plugins/askew.so" --size 16 --io resident \
        "${BRIEFLY[@]}" "$@"
}

# The device copies at 20 GB/s, and buffers of under 64 KiB at 80. It transforms at 4.
test_the_limit_is_that_of_the_rows_own_footprint() {
    askew --batch 125,1000
    equal "$(column out limit)" "cache memory"
    every out '($2 / ($1 == "cache" ? 80 : 20) - 1) ^ 2 < 1e-4 && ($2 * $3 / 400 - 1) ^ 2 < 1e-4 && $4 == 20' \
        limit limit_gb_per_s percent_of_limit copy_gb_per_s
}

test_lanes_add_to_the_footprint() {
    askew --batch 125 --lanes 2,5
    equal "$(column out limit)" "cache memory"
}

test_a_cold_row_is_limited_by_memory() {
    askew --batch 125 --cache cold
    equal "$(column out limit)" memory
}

test_a_device_time_that_cannot_be_true_is_left_empty() {
    local factor
    for factor in 2e15 2 1e-9 0 -1 nan; do
        ASKEW_TIMER=$factor askew --batch 125
        every out '$1 == "ok" && $2 == 8 && $3 == ""' status time_us device_us
    done
    ASKEW_TIMER=0.75 askew --batch 125
    equal "$(column out device_us)" 6
}

# An eviction is a copy of 2 MiB here.
test_cold_energy_leaves_out_the_eviction() {
    local run=(--backend "$FAKE:cache=1048576:trace=trace" --size 16 --batch 500 --io resident
        --cache cold "${BRIEFLY[@]}") evictions
    use_fake_clock
    export LD_LIBRARY_PATH=$BUILD/tests/plugins
    exits 0 "${run[@]}" --no-energy
    evictions=$(grep -c '^copy,2097152$' trace)
    rm trace
    exits 0 "${run[@]}"
    every out '$1 > 0' joules_per_transform
    equal "$(grep -c '^copy,2097152$' trace)" "$evictions"
}

run_tests "$@"
