# shellcheck shell=bash disable=SC2016
# What a plugin starts, suspending a run, and the descriptors and limits that a run inherits.
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

FORKING=$BUILD/tests/plugins/forking.so
ONE=(--size 8 --batch 1 "${BRIEFLY[@]}")

state_of() { sed 's/.*) \(.\).*/\1/' "/proc/$1/stat" 2>/dev/null; }
is_stopped() { [ "$(state_of "$1")" = T ]; }
is_gone() { [[ $(state_of "$1") != [RSDT] ]]; }

# The run is $!, and has a process group of its own, as it would under a shell.
start() {
    set -m
    "${PROGRAM[@]}" "$@" >out 2>err &
    set +m
    # shellcheck disable=SC2064
    trap "kill -KILL $! 2>/dev/null || true" EXIT
}

test_a_child_is_stopped_while_a_rival_works() {
    start --backend "$FORKING,$FAULTY:fault=hang:at=plan:once=hung" "${ONE[@]}"
    until_true test -e hung
    until_true is_stopped "$(<child)"
}

test_a_child_ends_with_the_run() {
    local signal
    exits 0 --backend "$FORKING" "${ONE[@]}"
    is_gone "$(<child)"
    for signal in TERM KILL; do
        start --backend "$FORKING:fault=hang:at=plan:once=$signal" "${ONE[@]}"
        until_true test -e $signal
        kill -$signal $!
        until_true is_gone "$(<child)"
    done
}

test_a_child_does_not_hide_a_crash() {
    exits 1 --backend "$FORKING:fault=segv:at=plan" "${ONE[@]}" --timeout 20
    every out '$1 == "crashed" && $2 ~ /signal 11/' status message
}

test_ctrl_z_is_no_timeout_and_is_in_no_figure() {
    start --backend "$FORKING:fault=slow:at=plan:once=planning" "${ONE[@]}" --timeout 4
    until_true test -e planning
    kill -TSTP $!
    until_true is_stopped $!
    until_true is_stopped "$(<child)"
    sleep 4.2
    kill -CONT $!
    wait $!
    every out '$1 == "ok" && $2 < 2e6' status plan_us
}

test_closed_descriptors_are_not_given_to_files() {
    local status=0 sweep=(--backend "$FAULTY:bug=chatter,$FAULTY:bug=nan" "${ONE[@]}")
    fftcompare "${sweep[@]}" --output run.csv --samples samples.csv <&- >&- 2>&- || status=$?
    equal "$status $(column run.csv status)" "1 ok wrong"
    lacks run.csv 'chatter, in|fftcompare:'
    lacks samples.csv 'chatter, in|fftcompare:'
    status=0
    fftcompare --backend naive "${ONE[@]}" >&- 2>err || status=$?
    equal $status 2
    has err 'cannot write standard output'
}

need_glibc_stacks() { ! grep -q ld-musl "$BUILD/fftcompare" || skip "musl sizes stacks its own way"; }

test_a_host_plugins_threads_have_the_usual_stack() {
    need_glibc_stacks
    [ -z "${EMULATOR:-}" ] || skip "an emulator keeps the limit to itself"
    ulimit -Ss 8192
    exits 0 --backend "$FORKING" "${ONE[@]}"
    equal "$(column out library)" stack-8
}

test_a_devices_threads_have_a_deep_stack() {
    need_linux
    need_glibc_stacks
    use_fake_clock
    exits 0 --backend "$FAKE:stack=200" "${ONE[@]}" --io resident
    equal "$(column out status)" ok
}

test_without_linux_no_program_is_run_in_vain() {
    ! on_linux_layer || skip "Linux can watch a program"
    refuses 'only Linux' record --output w.csv -- touch ran
    refuses 'only Linux' advise -- touch ran
    touch wisdom
    refuses 'only Linux' apply --wisdom wisdom -- touch ran
    equal "$(echo *)" "err out wisdom"
}

IN_PAIRS=yes run_tests "$@"
