# shellcheck shell=bash disable=SC2016
# fftcompare-slurm on a real Slurm. It starts daemons, so `make check` leaves it to `.ci/run slurm`.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/cluster/daemons.sh
. "$(dirname "$0")/daemons.sh"

SMALL=(--backend naive --size '8, 16, 32' --batch "1,2" --max-time 0.001)
# Each row takes its full time and is written at once, so that there is a "half way".
LONG=(--backend naive --size 8..31+1 --batch 1 --max-time 0.3 --target-error 0.000001 --repeat 1)

set_up() {
    start_cluster
    mkdir bin
    cp "$SOURCE/tools/fftcompare-slurm" bin/
    ln -s "$BUILD/fftcompare" bin/
}

submit() { bin/fftcompare-slurm "$@" >ids 2>err || fail "$(cat err)"; }

refused() {
    local status=0
    bin/fftcompare-slurm "${@:2}" 2>err || status=$?
    has err "$1"
    equal "$status" 2
}

has_rows() { [ "$(cat "$1"*.csv 2>/dev/null | wc -l)" -gt "$2" ]; }
state_is() { [ "$(squeue --noheader --states=all --jobs="$1" --format=%T)" = "$2" ]; }

# merge_ends STATE: waits for the last submission.
merge_ends() {
    eventually queue_is_empty
    state_is "$(tail -n 1 ids)" "$1" || fail "the merge has not $1: $(tail ./*/logs/*)"
}

# complete FOLDER ROWS
complete() {
    tail "$1"/logs/* "$CLUSTER"/*.log # shown only if the test fails
    equal "$(column "$1/merged.csv" sweep_row)" "$(seq -s' ' "$2")"
    every "$1/merged.csv" '$1 == "ok"' status message
    has "$1/report.html" '<svg'
}

# requeue JOB SETTING...: the pause outlasts cred_expire, as Slurm's own does before a second start,
# so that nothing of the first start can be taken for the second's.
requeue() {
    scontrol requeuehold "$1"
    eventually state_is "$1" PENDING
    sleep 6
    scontrol update JobId="$1" StartTime=now "${@:2}"
    scontrol release "$1"
}

test_an_array_shares_out_one_sweep() {
    local command=(--into "100% of it" --shards 3 --comment "two words" -- "${SMALL[@]}"
        --label "it's  \$spaced")
    set_up
    submit "${command[@]}"
    merge_ends COMPLETED
    complete "100% of it" 6
    equal "$(cells "100% of it/merged.csv" shard | sort -u | paste -sd,)" "1 of 3,2 of 3,3 of 3"
    equal "$(cells "100% of it/merged.csv" label | sort -u)" "it's  \$spaced"
    equal "$(squeue --noheader --states=all --format=%k | sort -u)" "two words"
    has "100% of it/logs/2.log" '2 rows written'

    cp "100% of it/merged.csv" first.csv
    submit "${command[@]}"
    has err 'every part has succeeded'
    lacks ids .
    cmp first.csv "100% of it/merged.csv"
    refused 'holds another sweep' "${command[@]}" --seed 2

    submit --into sparse --shards 2 -- --backend naive --size 8 --batch 1
    merge_ends COMPLETED
    complete sparse 1
}

test_shards_take_repeats_layouts_pipelines_and_streams() {
    local sweep=(--backend naive --size '16,32' --batch 2 --max-time 0.001 --repeat 3
        --layout 'channels,overlap=50' --work 'fft,convolve' --rate 1M --tail 60)
    local case=(sweep_row size layout work status repeats rate tail)
    set_up
    submit --into s --shards 3 -- "${sweep[@]}"
    merge_ends COMPLETED
    complete s 8
    every s/merged.csv '$1 == 3 && $2 > 0' repeats headroom
    exits 0 "${sweep[@]}"
    diff <(cells out "${case[@]}") <(cells s/merged.csv "${case[@]}")
}

test_each_partition_or_node_gets_the_whole_sweep() {
    set_up
    refused 'sbatch refused' --into p --each-partition left,nowhere --hold -- "${SMALL[@]}"
    eventually queue_is_empty
    submit --into n --each-node=one,two -- "${SMALL[@]}"
    submit --into p --each-partition left,right --label-parts -- "${SMALL[@]}"
    merge_ends COMPLETED
    equal "$(echo p/parts/*.csv)" "p/parts/left@one.csv p/parts/right@two.csv"
    equal "$(cells p/merged.csv label status | uniq -c | xargs)" "6 left|ok 6 right|ok"
    equal "$(echo n/parts/*.csv)" "n/parts/one@one.csv n/parts/two@two.csv"
    equal "$(column n/merged.csv sweep_row)" "1 2 3 4 5 6 1 2 3 4 5 6"
    every n/merged.csv '$1 == "ok" && $2 == ""' status label
}

test_a_cancelled_task_is_completed_by_the_same_command() {
    local command=(--into s --shards 2 --nodelist=one -- "${LONG[@]}")
    set_up
    submit "${command[@]}"
    refused 'still in the queue' "${command[@]}"
    eventually has_rows s/parts/2@ 2
    scancel "$(head -n 1 ids)_2"
    merge_ends FAILED
    has s/logs/merge.log 'of 24 rows (is|are) missing'
    has s/logs/merge.log 'not succeeded: 2;'
    cells s/merged.csv sweep_row run time_us >before

    submit "${command[@]}"
    has err 'submitted 1 of 2 parts'
    merge_ends COMPLETED
    complete s 24
    equal "$(cells s/merged.csv sweep_row run time_us | grep -Fxf before)" "$(cat before)"
}

test_a_requeued_job_resumes_on_its_node_and_starts_afresh_on_another() {
    local stays moves
    set_up
    submit --into stays --each-node one -- "${LONG[@]}"
    stays=$(head -n 1 ids)
    eventually has_rows stays/parts/one@ 2
    cells stays/parts/one@one.csv sweep_row run time_us >before
    requeue "$stays"

    submit --into moves --each-partition all --exclude=one -- "${LONG[@]}"
    moves=$(head -n 1 ids)
    eventually has_rows moves/parts/all@ 2
    requeue "$moves" ExcNodeList=two
    merge_ends COMPLETED

    complete stays 24
    has stays/logs/one.log 'DUE TO JOB REQUEUE'
    equal "$(cells stays/merged.csv sweep_row run time_us | grep -Fxf before)" "$(cat before)"
    complete moves 24
    has_rows moves/parts/all@two 2
    equal "$(cells moves/merged.csv run | uniq)" "$(cells moves/parts/all@one.csv run | uniq)"
}

run_tests "$@"
