# shellcheck shell=bash disable=SC2016
# What compare and report make of --rate and --tail, from made-up rows.
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

# rows RATE "BACKEND BATCH HEADROOM [P99 [FLAGS [SLOWEST]]]"...: a batch of 1 is due every 100 us.
rows() {
    local row backend batch headroom p99 flags slowest
    echo backend,device,memory,kind,precision,placement,size,batch,io,status,source,run,timing,flags,time_us,time_high_us,rate,period_us,headroom,late_batches,latency_samples,latency_p50_us,latency_p99_us,latency_max_us
    for row in "${@:2}"; do
        read -r backend batch headroom p99 flags slowest <<<"$row"
        echo "$backend,cpu,host,c2c,single,out,1000,$batch,resident,ok,measured,r$1,median,${flags#-},10,${slowest:-10},$1,${1:+$((100 * batch))},${1:+$headroom},${1:+25},1000,10,${p99#-},450"
    done
}

verdict() {
    exits 0 compare "$@"
    sed 's/ (cores not stated)//g' out | tr -s ' ' >said
}

test_the_smallest_batch_that_keeps_up_is_named() {
    rows 1e7 'slow 1 0.2 90' 'slow 4 0.9996 90' 'slow 16 0.5 90' 'fast 1 0.8 30' 'fast 4 2.5 40' \
        'fast 16 9 20' 'other 1 3 50' >a.csv
    verdict a.csv
    has said '^Will it keep up\? c2c single out of place, size 1000, at 10M samples a second$'
    has said '^ 2 of 3 keep up. fast keeps up from batch 4, with 2.50x headroom, and 99% of batches are through within 40.0 us.$'
    equal "$(grep -A3 '^ keeps up' said | tail -n 3 | paste -sd'|')" \
        " fast yes 4 2.50x 40.0 us 450 us 2.50% 2| other yes 1 3.00x 50.0 us 450 us 2.50% 5| slow no 4 0.999x"
    lacks said 'was busy for|takes --tail'
}

test_doubts_and_exceptions_are_told() {
    rows 1e7 'a 1 1.05 20' 'a 4 1.08 20' 'a 16 2 20' 'b 1 2 20 - 30' 'c 1 2 20 busy' 'c 4 0.9 20' \
        'd 1 1.5 20 fell-behind' >a.csv
    verdict a.csv
    has said '^ a barely; yes at 16 1 1.05x'
    has said '^ b probably 1 2.00x'
    has said '^ c yes; not at 4 1 2.00x'
    has said '^ d no 1 1.50x$'
    has said 'The machine was busy for 1 of these'
}

test_if_none_keeps_up_the_nearest_is_named() {
    rows 1e7 'a 1 0.2 20' 'b 1 0.3 20' 'b 4 0.7 20' >a.csv
    verdict a.csv
    has said 'None of 2 keeps up. b comes nearest, with 0.700x headroom at batch 4\.'
    has said '^ keeps up batch headroom$'
}

test_without_a_99th_percentile_the_worst_is_given() {
    rows 1e7 'a 1 2 -' >a.csv
    verdict a.csv
    has said '^ a keeps up from batch 1, with 2.00x headroom, and all batches were through within 450 us'
    has said 'A 99th percentile takes --tail 1000\.'
}

test_each_rate_has_its_own_verdict_and_plot() {
    rows 1e7 'a 1 2 20' 'b 1 0.5 20' >slow.csv
    rows 30720000 'a 1 0.6 20' >fast.csv
    rows '' 'a 4 - 20' >tail.csv
    verdict slow.csv fast.csv tail.csv
    equal "$(grep -oE 'at [0-9.]+M samples|does not keep up|1 of 2 keeps up|^Latency of one' said | paste -sd'|')" \
        "at 30.72M samples|does not keep up|at 10M samples|1 of 2 keeps up|Latency of one"
    has said '^ a.* 4 10.0 us 20.0 us 450 us$'
    exits 0 report slow.csv fast.csv tail.csv --output r.html
    has r.html '<h3>Will it keep up\? '
    equal "$(grep -c 'measure:"Latency"' r.html) $(grep -c 'guideName:"next batch due' r.html)" "3 2"
    exits 0 report slow.csv --measure latency --output r.svg
    has r.svg '<title>b[^<]*: falls behind: 20.0 microseconds of latency'
    lacks r.svg 'nan|>99.9%</text>'
}

test_rows_without_a_tail_get_no_section() {
    verdict "$SOURCE/tests/data/cpu-and-gpu.csv"
    lacks said 'keep up|Latency'
    exits 0 report "$SOURCE/tests/data/cpu-and-gpu.csv" --output r.html
    lacks r.html 'keep up|Latency'
}

test_a_run_on_a_terminal_ends_with_the_verdict() {
    need_command script
    use_fake_clock
    NO_COLOR=1 script -qec "${PROGRAM[*]} --backend $FAKE --size 2 --batch 500 --io roundtrip \
        --lanes 1,3 --repeat 1 --rate 50M --tail 30 --output a.csv" /dev/null | tr -s ' \r\n' ' ' >said
    has said 'Will it keep up\?.* 1 of 2 keeps up. fake[^,]*, with transfers in 3 lanes, keeps up from batch 500, with 1.25x'
}

run_tests "$@"
