# shellcheck shell=bash disable=SC2016
# The core's choice of threads and of cores, on a plugin whose fastest count is planted.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/common.sh"

THREADED=$BUILD/tests/plugins/threaded.so

# run OPTIONS [REPEATS]
run() { exits 0 --backend "$THREADED:$1" --size 8 --batch 1 --max-time 0.001 --repeat "${2:-1}"; }
searches() { sed -n 's/^searched with //p' err | paste -sd' '; }

test_one_thread_is_kept_where_it_is_fastest() {
    run threads=16:best=1
    equal "$(cells out status threads threads_used) $(searches)" 'ok|16|1 16 8 4 2 1'
}

test_all_are_kept_where_they_are_fastest() {
    run threads=6:best=6
    equal "$(column out threads_used) $(searches)" '6 6 4'
}

test_a_count_between_is_found() {
    run threads=8:best=2
    equal "$(column out threads_used) $(searches)" '2 8 4 2 1'
    run threads=8:best=4
    equal "$(column out threads_used) $(searches)" '4 8 4 2'
}

test_quick_plans_choose_the_count_and_it_is_searched_for_once() {
    QUICK_BEST=4 run threads=16:best=4
    equal "$(column out threads_used) $(searches)" '4 4'
}

test_a_count_whose_quick_plan_is_as_good_is_searched_too_unless_that_is_slow() {
    export QUICK_BEST=2.828
    run threads=8:best=2
    equal "$(column out threads_used) $(searches | tr ' ' '\n' | sort | xargs)" '2 2 4'
    run threads=8:best=2:plan-ms=210
    equal "$(searches | wc -w)" 1
}

test_no_turn_is_timed_before_a_new_worker_s_threads_have_settled() {
    CROWDED=1 exits 0 --backend "$THREADED:force-threads=2:best=2" --size 8 --batch 1 \
        --max-time 0.001 --repeat 2 --samples turns.csv
    every turns.csv '$1 < 300000' time_us
}

test_beside_a_device_a_host_library_may_use_all_the_cores() {
    local fake=$BUILD/tests/plugins/fake.so
    exits 0 --backend "$THREADED,$THREADED:threads=1,$fake" --size 8 --batch 1 \
        --kind c2r "${BRIEFLY[@]}" --io resident
    local cpus
    cpus=$(cells out cores | head -n 1)
    equal "$(cells out entry options threads | xargs)" "1||$cpus 2|threads=1|1 3||"
    exits 1 --backend "$THREADED,$fake:device=9" --size 8 --batch 1 "${BRIEFLY[@]}"
    equal "$(column out threads)" 1
    exits 0 --backend "$THREADED,naive" --size 8 --batch 1 "${BRIEFLY[@]}"
    equal "$(column out threads)" '1 1'
}

# spin OPTIONS: the CPUs that the first thread and the other had at last.
spin() {
    exits 0 --backend "$BUILD/tests/plugins/spinning.so:$1" --size 8 --batch 1 --repeat 1 --max-time 0.1
    sed -n 's/^cpus //p' err | tail -n 1
}

test_a_thread_that_spins_gets_a_cpu_of_its_own() {
    local cpus
    unset OMP_PROC_BIND OMP_PLACES GOMP_CPU_AFFINITY KMP_AFFINITY
    cpus=$(spin spins=0 | cut -d' ' -f1)
    ((cpus > 1)) || skip "it needs two CPUs"
    for _ in 1 2 3; do # time that a hypervisor takes can count as a waking thread's own
        [ "$(spin spins=0)" != "$cpus and $cpus" ] || break
    done
    lacks err ' and 1$'
    for _ in {1..20}; do # other programs can keep it from running when it is looked at
        [ "$(spin spins=1)" != "$cpus and 1" ] || break
    done
    has err "^cpus $cpus and 1$"
    equal "$(OMP_PROC_BIND=false spin spins=1)" "$cpus and $cpus"
}

test_cores_that_a_library_takes_unasked_are_reported() {
    [ -z "${EMULATOR:-}" ] || skip "nothing can be preloaded under an emulator"
    PROGRAM=(env "LD_PRELOAD=$BUILD/tests/plugins/many-cores.so"
        "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0" "${PROGRAM[@]}")
    exits 0 --backend naive --size 8 --batch 1 "${BRIEFLY[@]}"
    equal "$(cells out threads threads_used)" '1|1'
    CPU_TIME_FACTOR=100000 exits 0 --backend naive --size 8 --batch 1 "${BRIEFLY[@]}"
    every out '$1 == 1 && $2 == $3' threads threads_used cores
}

test_forced_threads_and_older_plugins_are_not_searched() {
    run force-threads=2
    equal "$(column out threads_used) $(searches)" '2 2'
    FIXED_THREADS=1 run threads=2
    equal "$(column out threads_used) $(searches)" '2 2'
}

test_a_slow_search_hands_on_the_winners_threads_and_notes() {
    run threads=8:best=2:plan-ms=110 3
    equal "$(cells out threads_used plans) $(searches)" '2|1 8 4 2 1'
    equal "$(grep -c '^recalled 4 bytes of 2 with 2$' err)" 2
}

test_a_slow_choice_of_threads_leaves_a_quick_plan_to_each_repeat() {
    run threads=4:best=1 3
    equal "$(cells out threads_used plans) $(searches)" '1|3 4 2 1 1 1'
}

test_plan_time_is_the_kept_plans() {
    local start=$SECONDS
    run threads=8:best=2:plan-ms=110
    every out "\$1 >= 110e3 && \$1 < ($SECONDS - $start + 1) * 1e6 - 3 * 110e3" plan_us
}

test_a_count_that_does_not_fit_is_passed_over() {
    run threads=2:no-memory=1
    equal "$(cells out status threads_used message)" 'ok|2|'
}

test_a_fault_at_any_count_fails_the_row() {
    for count in 1 2; do
        exits 1 --backend "$THREADED:threads=2:fails=$count" --size 8 --batch 1 "${BRIEFLY[@]}"
        every out '$1 == "failed" && $2 ~ /planted/' status message
    done
}

test_stages_run_on_the_threads_that_a_library_lends() {
    exits 0 --backend "$THREADED:force-threads=3" --size 1 --batch 70000 --input-type int16 \
        --work power "${BRIEFLY[@]}"
    all_ok
    equal "$(grep ^lent err | sort -u)" 'lent 3'
}

test_a_run_keeps_to_one_kind_of_core_unless_it_needs_more() {
    [ -z "${EMULATOR:-}" ] || skip "nothing can be preloaded under an emulator"
    run threads=1
    local cpus
    cpus=$(column out cores)
    [[ $cpus -ge 2 && $cpus == "$(nproc)" ]] || skip "it needs two like CPUs and no quota"
    PERFORMANCE_CORES=$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)
    PROGRAM=(env "PERFORMANCE_CORES=$PERFORMANCE_CORES" "LD_PRELOAD=$BUILD/tests/plugins/hybrid.so"
        "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0" "${PROGRAM[@]}")
    run threads=all 2
    equal "$(cells out threads cores core_kind)" '1|1|performance'
    equal "$(grep ^opened err | sort -u)" 'opened on 1 CPUs'
    run force-threads=2
    equal "$(cells out threads cores core_kind)" "2|$cpus|mixed"
    equal "$(grep ^opened err | sort -u)" "opened on $cpus CPUs"
}

run_tests "$@"
