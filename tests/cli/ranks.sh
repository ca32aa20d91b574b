# shellcheck shell=bash disable=SC2016
# One transform over MPI ranks on this machine.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/cluster/mpi.sh
. "$(dirname "$0")/../cluster/mpi.sh"
keep_to_own_network "$@"

# with_faults FAULT...: an entry for each, on two ranks, with a size that is struck and one that is not.
with_faults() {
    local entries=("${@/#/$RANKED:fault=}")
    need_mpi
    fftcompare --backend "$(IFS=, && echo "${entries[*]}")" --ranks 2 --size "${SIZES:-8x6}" \
        --timeout "${TIMEOUT:-60}" "${BRIEFLY[@]}" >out 2>err || true
    cells out options status message >rows
}

test_a_wrong_answer_on_one_rank_is_caught() {
    with_faults bin nan swap no-exchange overrun
    has rows '^fault=bin:ranks=2\|wrong\|wrong by up to .*e-1[01] .*the worst bin is on rank 1$'
    has rows '^fault=nan:ranks=2\|wrong\|wrong by up to inf .*on rank 1$'
    has rows '^fault=swap:ranks=2\|wrong\|wrong by'
    has rows '^fault=no-exchange:ranks=2\|wrong\|wrong by .*on rank 1$'
    has rows '^fault=overrun:ranks=2\|wrong\|rank 1: it wrote past the end of the output buffer'
    every out '$1 == ""' time_us
}

test_boxes_must_cover_the_array_and_keep_its_order() {
    with_faults gap overlap order
    has rows "^fault=gap:ranks=2\|wrong\|the ranks' boxes do not cover the input exactly once"
    has rows "^fault=overlap:ranks=2\|wrong\|the ranks' boxes do not cover the input exactly once"
    has rows '^fault=order:ranks=2\|wrong\|.*only --layout transposed allows'
}

test_a_time_is_the_slowest_ranks_and_of_every_execution() {
    with_faults slow lazy
    cells out status time_us | sed 1q >first
    awk -F'|' '{ exit !($1 == "ok" && $2 >= 20000) }' first || fail "$(cat first rows)"
    # On a crowded machine one execution can fill a timed loop, and then none is left out.
    every out '$1 !~ /lazy/ || $2 == "implausible" || ($2 == "ok" && $3 >= 20)' options status time_us
}

test_a_rank_in_trouble_gives_a_row_with_the_cause_and_the_sweep_goes_on() {
    SIZES=8x6,8x4 with_faults segv no-plan room
    has rows '^fault=segv:ranks=2\|crashed\|rank 1: in execute: killed by signal 11'
    has rows '^fault=no-plan:ranks=2\|failed\|rank 1: in plan: planted$'
    has rows '^fault=room:ranks=2\|no-memory\|the ranks on its node need 1.13e\+06 GB'
    equal "$(column out status)" "crashed failed no-memory ok ok ok"
    with_faults kill exit error
    has rows '^fault=kill:ranks=2\|crashed\|.*a rank ended without a word.*it was killed'
    has rows '^fault=exit:ranks=2\|crashed\|rank 1: in execute: it exited$'
    has rows '^fault=error:ranks=2\|failed\|rank 1: in execute: planted$'
}

test_a_rank_that_hangs_is_ended() {
    TIMEOUT=3 with_faults "hang:trace=$PWD/trace"
    has rows '\|timeout\|in execute: no answer for 3 s'
    no_rank_lives
}

test_no_rank_outlives_the_run() {
    need_mpi
    ranks_end_after TERM --ranks 2
    ranks_end_after KILL --ranks 2
}

test_a_launcher_that_is_missing_or_refuses() {
    local run=(--backend "$RANKED,naive" --ranks 2 --size 8x6 "${BRIEFLY[@]}")
    need_mpi
    exits 1 "${run[@]}" --launcher 'no-such-launcher -n %n'
    equal "$(column out status)" "failed ok"
    has out "the launcher 'no-such-launcher' was not found"
    printf '#!/bin/sh\necho ----- >&2\necho "no $1 slots on $(hostname)" >&2\nexit 3\n' >refuser
    chmod +x refuser
    exits 1 "${run[@]}" --launcher './refuser %n'
    equal "$(cells out message | sed 1q)" \
        "the launcher 'refuser' started no ranks (exit status 3; see --launcher): no 2 slots on HOST"
    exits 1 "${run[@]}" --launcher env
    has out 'MPI sees 1 of 2 ranks'
}

test_sizes_get_their_own_ranks_or_those_of_the_list() {
    need_mpi
    exits 0 --backend "$RANKED,naive" --ranks 1..2 --size 4x4,8x4:ranks=2,8x8:ranks=4,8x4:ranks=3 --dry-run
    equal "$(awk '{ print $1, $2, $6, $8 }' out | paste -sd,)" "$(paste -sd, <<END
1 ranked:ranks=1 4x4 1
2 ranked:ranks=2 4x4 1
3 naive 4x4 1
4 ranked:ranks=2 8x4 1
5 ranked:ranks=3 8x4 1
6 naive 8x4 1
7 ranked:ranks=4 8x8 1
8 naive 8x8 1
END
)"
    exits 0 --backend "$RANKED:ranks=5" --ranks 2,3 --dry-run
    equal "$(cut -f2,3 out)" $'ranked:ranks=5\tc2c single out 128x128x128 batch 1'
}

test_mistakes_with_ranks() {
    refuses 'none of these backends runs on ranks' --backend naive --ranks 2
    refuses 'none of these backends runs on ranks' --backend naive --size 8x8:ranks=2
    refuses "ranks '0'" --backend naive --ranks 0
    refuses 'has an empty item' --backend naive --ranks 2,,4
    refuses 'too large' --backend naive --size 8x8:ranks=2^25
    refuses "unknown option 'ranks'" --backend naive:ranks=2
    refuses 'launcher is empty' --backend naive --launcher ' '
    refuses 'several dimensions' --backend naive --size 8 --layout transposed
}

test_a_run_on_ranks_has_repeats_notes_an_exchange_and_can_be_resumed() {
    local run=(--backend "$RANKED:fault=search:trace=trace" --ranks 3 --size '2x6,8' --batch '1,2' --precision double
        --max-time 0.001 --repeat 2)
    need_mpi
    exits 0 "${run[@]}" --output whole.csv
    equal "$(column whole.csv status)" "ok unsupported unsupported unsupported"
    equal "$(cells whole.csv ranks nodes repeats limit | sed 1q)" "3|1|2|exchange"
    every whole.csv '$1 != "ok" || ($2 > 0 && ($3 * $4 / $2 - 100) ^ 2 < 0.01 && $5 < 1e-15)' \
        status exchange_us time_us percent_of_limit error_l2
    equal "$(grep -c searching trace)" 1
    sed 3q whole.csv >cut.csv
    exits 0 "${run[@]}" --output cut.csv --resume
    equal "$(column cut.csv sweep_row)" "1 2 3 4"
}

test_ranks_without_a_core_each_are_flagged() {
    need_linux
    need_mpi
    need_command taskset
    PROGRAM=(taskset -c "$(taskset -pc $$ | sed 's/.*[^0-9]//')" "${PROGRAM[@]}")
    exits 0 --backend "$RANKED" --ranks 1,2 --size 4x6 "${BRIEFLY[@]}"
    every out '($1 == 2) == ($2 ~ /oversubscribed/)' ranks flags
}

# A rival that never ends its first plan keeps them waiting.
test_idle_ranks_leave_the_cores_alone() {
    local supervisor before ticks='{ sum += $14 + $15 } END { print sum }' files
    need_mpi
    [ -e /proc/self/stat ] || skip "there is no /proc"
    "${PROGRAM[@]}" --ranks 2 --size 8x6 "${BRIEFLY[@]}" --backend \
        "$RANKED:trace=$PWD/trace,$BUILD/tests/plugins/faulty.so:fault=hang:at=plan:size=0:once=hung" >out 2>err &
    supervisor=$!
    soon test -e hung
    mapfile -t files < <(awk '{ print "/proc/" $2 "/stat" }' trace)
    equal "${#files[@]}" 2
    before=$(awk "$ticks" "${files[@]}")
    sleep 0.5
    before=$(($(awk "$ticks" "${files[@]}") - before))
    kill "$supervisor"
    wait "$supervisor" || true
    [ "$before" -le 4 ] || fail "they ran for $before hundredths of a second in 50"
}

# each_kind BACKEND RANKS SIZES
each_kind() {
    need_backend "${1%%:*}"
    exits 0 --backend "$1" --ranks "$2" --size "$3" --kind c2c,c2c-inverse,r2c,c2r \
        --layout contiguous,transposed --max-time 0.001 --repeat 1
    every out '$1 == "ok"' status kind size layout message
}

test_fftw_over_mpi() {
    each_kind fftw-mpi:planner=estimate 2 5x6x7:precision=double,9x10:placement=in
}

# Half of the ranks hold nothing, and so measure fewer plans than the others.
test_fftw_s_search_ends_with_idle_ranks() {
    need_backend fftw-mpi
    exits 0 --backend fftw-mpi --ranks 16 --size 8x8x8 --max-time 0.001 --repeat 1 --timeout 60
    equal "$(column out status)" ok
}

test_threads_within_a_rank() {
    need_backend fftw-mpi
    OMP_WAIT_POLICY=passive exits 0 --backend fftw-mpi:planner=estimate:threads=2,fftw-mpi:planner=estimate:threads=all \
        --ranks 2 --size 8x6x10 "${BRIEFLY[@]}"
    every out '$1 == "ok" && $2 == ($3 ~ /all/ ? int($4 / 2) + ($4 < 2) : 2)' status threads options cores
}

test_mkl_over_mpi() {
    each_kind mkl-mpi 2 5x6x7:placement=in,9x10:precision=double
}

test_heffte() {
    each_kind heffte:division=pencils 4 5x6x7:precision=double,9x10
}

IN_PAIRS=yes run_tests "$@"
