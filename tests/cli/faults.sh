# shellcheck shell=bash disable=SC2016
# Whatever a backend does, one row says so and the sweep goes on.
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

# survives PLUGIN FAULT STATUS PATTERN PHASE...
survives() {
    local phase expected size
    for phase in "${@:5}"; do
        case $phase in
        open) expected="$3 ok ok" size=0 ;;
        close) expected="ok ok $3" size=0 ;;
        *) expected="ok $3 ok" size=16 ;;
        esac
        exits 1 --backend "$1:fault=$2:at=$phase:size=$size:once=$PWD/$2-$phase" --size 8,16,32 --batch 1 \
            --io resident --timeout "${TIMEOUT:-60}" "${BRIEFLY[@]}"
        equal "$phase $(column out status)" "$phase $expected"
        every out "\$1 == \"ok\" ? \$3 > 0 : \$2 ~ /^in $phase: .*$4/ && \$3 == \"\"" status message time_us
    done
}

everywhere() {
    survives "$FAULTY" "$@" open plan execute destroy close
    use_fake_clock
    survives "$FAKE" "$@" finish
}

test_a_segfault() { everywhere segv crashed 'signal 11'; }
test_an_abort() { everywhere abort crashed 'signal 6'; }
test_an_exit() { everywhere exit crashed 'exited with status 0'; }
test_a_kill() { everywhere kill crashed 'signal 9'; }
test_a_hang() { TIMEOUT=2 everywhere hang timeout 'no answer for 2 s'; }

test_a_hang_in_the_transform_that_starts_a_library_is_told_and_fails_no_row() {
    exits 0 --backend "$FAULTY:fault=hang:at=plan:size=4" --size 8 --batch 1 --timeout 2 "${BRIEFLY[@]}"
    equal "$(column out status)" ok
    has err 'warning: faulty.* hung on a tiny transform .*in plan: no answer for 2 s'
}

test_errors_also_those_that_stick() {
    use_fake_clock
    survives "$FAKE" error failed planted open plan execute finish
    survives "$FAKE" sticky failed planted open plan execute finish
}

test_a_real_cuda_error_that_sticks() {
    need_backend cufft
    WRAPPED=$BUILD/backends/cufft.so WRAPPER_STRAYS_AT=2048 exits 1 --backend "$BUILD/tests/plugins/wrapper.so" \
        --size 1024..4096 --batch 1 --io resident --no-energy
    equal "$(column out status)" "ok failed ok"
    has out 'illegal memory access'
}

test_a_worker_killed_from_outside() {
    need_command pkill
    "${PROGRAM[@]}" --backend "$FAULTY" --size 8,16,32 --batch 1 --max-time 1 --target-error 1e-9 --repeat 1 --output run.csv 2>err &
    until_true has_lines run.csv 2
    pkill -KILL -P $!
    ! wait $! || fail "it exited 0"
    equal "$(column run.csv status)" "ok crashed ok"
}

test_a_backend_that_keeps_failing_is_given_up() {
    exits 1 --backend "$FAULTY:fault=abort:at=plan,naive" --size 1..7+1 --batch 1 "${BRIEFLY[@]}"
    equal "$(column out status)" "crashed ok crashed ok crashed ok crashed ok crashed ok skipped ok skipped ok"
}

test_a_library_without_memory() {
    exits 0 --backend "$FAULTY:fault=no-memory:at=plan:size=16,naive" --size 16,8 --batch 1 "${BRIEFLY[@]}"
    equal "$(column out status)" "no-memory ok ok ok"
}

test_chatter_and_decimal_commas_leave_the_csv_alone() {
    mkdir locales
    localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8 2>/dev/null || skip "no German locale can be built"
    LOCPATH=$PWD/locales LC_ALL=de_DE.UTF-8 exits 0 --backend "$FAULTY:bug=chatter" --size 8 --batch 1 --max-time 0.001
    has err 'chatter, in de_DE.UTF-8: 1,5'
    every out '$1 == "ok" && $2 ~ /^[0-9.]+$/ && $3 ~ /^.=odd\? \[31m/' status time_us flags
    cp out run.csv
    exits 0 table run.csv
}

test_a_waiting_worker_is_stopped() {
    need_command pgrep
    "${PROGRAM[@]}" --backend "$FAULTY:bug=spins,$FAULTY:fault=hang:at=plan:once=$PWD/hung" --size 8 >out 2>err &
    until_true test -e hung
    ps -o state= -p "$(pgrep -P $! -x fftcompare | paste -sd,)" | sort | paste -sd' ' >states
    kill $!
    has states '^[RS] T$'
}

# unusable PLUGIN PATTERN
unusable() {
    exits 1 --backend "$1,naive" --size 8 --batch 1 "${BRIEFLY[@]}"
    has err "is unavailable: .*$2"
    equal "$(cells out backend status)" 'naive|ok'
}

test_files_that_are_no_plugin() {
    seq 100 >text.so
    unusable ./text.so 'is not a plugin'
    unusable "$BUILD/tests/plugins/libnvidia-ml.so.1" 'does not export fftcompare_backend_v1'
    FAULTY_TABLE=no-execute unusable "$FAULTY" 'lacks fc_backend.execute'
    FAULTY_TABLE=newer unusable "$FAULTY" 'needs a newer fftcompare'
    echo 'int gone(void) { return 0; }' | $CC -shared -fPIC -x c - -o libgone.so
    echo 'int gone(void); int use(void) { return gone(); }' >use.c
    $CC -shared -fPIC use.c -o unlinked.so
    $CC -shared -fPIC use.c -L. -lgone -o needy.so
    unusable ./needy.so 'needs a library .*libgone.so'
    unusable ./unlinked.so 'undefined symbol: gone'
}

test_a_plugin_never_gets_what_it_cannot_understand() {
    FAULTY_TABLE=short-problem exits 0 --backend "$FAULTY" --size 8 --batch 1
    every out '$1 == "unsupported" && $2 ~ /too old/' status message
    exits 0 --backend "$FAULTY" --size 8,2x2x2 --batch 1 --kind r2c
    every out '$1 == "unsupported"' status
}

test_plugins_are_found_in_folders_but_not_the_current_one() {
    mkdir -p data/fftcompare/backends extra
    cp "$FAULTY" data/fftcompare/backends/dropped.so
    cp "$FAULTY" here.so
    seq 100 >extra/broken.so
    XDG_DATA_HOME=$PWD/data FFTCOMPARE_BACKEND_PATH=:$PWD/extra exits 0 list
    has out '^dropped'
    has out '^naive'
    has out 'unavailable .*broken.so is not a plugin'
    lacks out '^here'
}

# Under a limit of 600 MiB, the first problem is refused and the second is stopped as it plans.
runs_out_of_memory() {
    exits 0 --backend "$FAULTY:bug=hog" --size 2^25,32,8 --batch 1 --timeout 60 "${BRIEFLY[@]}"
    equal "$(column out status)" "no-memory no-memory ok"
    has out 'with verification it needs'
    has out 'stopped before it used up'
}

test_memory_runs_out_inside_a_made_up_cgroup() {
    need_linux
    use_made_up_cgroup
    CGROUP_MEMORY_MAX=$((600 << 20)) runs_out_of_memory
}

# A cgroup of its own, below the one that the test runs in. Version 2 gives it a memory limit only
# if that one hands the controller down.
test_memory_runs_out_inside_a_real_cgroup() {
    need_linux
    local group limit=memory.limit_in_bytes events=memory.oom_control
    group=$(sed -n 's|^[0-9]*:memory:|/sys/fs/cgroup/memory|p' /proc/self/cgroup)
    if [ -z "$group" ]; then
        group=$(sed -n 's|^0::|/sys/fs/cgroup|p' /proc/self/cgroup)
        limit=memory.max events=memory.events
    fi
    group+=/fftcompare-$BASHPID
    { [ -e "${group%/*}/cgroup.procs" ] && mkdir "$group"; } || skip "no cgroup can be made"
    # shellcheck disable=SC2064
    trap "rmdir '$group'" EXIT
    [ -e "$group/$limit" ] || skip "a new cgroup gets no memory controller"
    echo 600M >"$group/$limit"
    (
        echo $BASHPID >"$group/cgroup.procs"
        runs_out_of_memory
    )
    has "$group/$events" '^oom_kill 0$'
}

IN_PAIRS=yes run_tests "$@"
