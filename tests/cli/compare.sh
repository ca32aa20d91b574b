#!/bin/bash
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

test_ratios_and_a_host_in_every_io_case() {
    exits 0 compare "$PAIR" --baseline fftw --csv
    equal "$(judged io size ratio verdict)" "resident|1024|2|slower resident|4096|0.5|faster \
resident|32768|0.0625|faster roundtrip|1024|8|slower roundtrip|4096|2.5|slower roundtrip|32768|0.25|faster"
    # 1% on each side, in quadrature.
    equal "$(judged time_us baseline_time_us ratio_low ratio_high winner | cut -d' ' -f1)" \
        "5|2.5|1.97191|2.02849|fftw"
}

test_pinned_memory_is_named_beside_pageable() {
    { cat "$PAIR"; grep pinned "$PAIR" | sed 's/pinned/pageable/'; } >both.csv
    exits 0 compare both.csv
    has out 'from 32768 with transfers from pinned memory'
    has out 'from 32768 with transfers from pageable memory'
    has out 'roundtrip pinned +85% +32768 x 1$'
    has out 'roundtrip pageable +85% +32768 x 1$'
    equal "$(grep -c 'faster FFT will not help' out) $(grep -c 'pinned memory may help' out)" "1 1"
}

test_verdict_in_words() {
    exits 0 compare "$PAIR"
    has out '^  cufft +Made-up GPU .* 3 of 4, 1 crashed$'
    has out 'cufft on Made-up GPU is 2.52x faster than fftw on Made-up \(1 of 16 cores\) \(0.500x to 16.0x by case\)'
    has out 'fftw on Made-up \(1 of 16 cores\) is 1.71x faster than cufft'
    has out 'cufft on Made-up GPU overtakes fftw on Made-up \(1 of 16 cores\) from 4096 points with data on the device, and from 32768 with transfers\.'
    has out '4096 +1 +cufft on Made-up GPU +5.00 us +10.0 us +0.500 +0.476 to 0.527 +faster, winner'
    has out 'crashed at 65536 x 1: signal 11, in execute'
    has out '1 row is flagged noisy'
    has out 'Bound by the bus, so a faster FFT will not help'
    lacks out 'No ratio'
    exits 0 compare "$PAIR" --brief
    lacks out 'size +batch +series'
}

test_a_verdict_owns_up_to_a_busy_machine() {
    sed 's/noisy/noisy busy/' "$PAIR" >r.csv
    exits 0 compare r.csv
    has out '1 row is flagged busy or throttled, and may be too slow: '
    equal "$(grep -c 'flagged busy' out)" 1
}

test_a_verdict_needs_significance_and_size() {
    results spread=0.001 "size=1 time_us=100" "size=2 time_us=100" "size=3 time_us=100" \
        "size=4 time_us=100" "size=5 time_us=100" backend=b entry=2 "size=1 time_us=104.9" \
        "size=2 time_us=105.1" "size=3 time_us=130 spread=0.3" "size=4 time_us=95.1" \
        "size=5 time_us=95.4" >r.csv
    exits 0 compare r.csv --csv
    equal "$(judged verdict winner)" \
        "too close to call| slower|a too close to call| faster|b too close to call|"
}

test_a_winner_must_beat_everyone() {
    results "backend=a time_us=100" "backend=b entry=2 time_us=107" \
        "backend=c entry=3 time_us=120 spread=0.4" >r.csv
    exits 0 compare r.csv --csv
    every out "\$1 == \"\"" winner
}

test_two_hosts_are_compared_once() {
    results "memory=host time_us=1" "backend=b entry=2 memory=host time_us=1" \
        "backend=c entry=3 io=roundtrip host_memory=pinned time_us=9" >r.csv
    exits 0 compare r.csv --brief
    equal "$(grep -c 'are too close to call: 1.00x' out)" 1
    has out 'a is 9.00x faster than c'
}

test_a_real_run() {
    exits 0 --backend naive,naive --size 8,16 --batch 1 --max-time 0.01 --label '=a "b", c' --output r.csv
    exits 0 merge r.csv
    cmp out r.csv
    exits 0 compare r.csv --baseline 1 --csv
    equal "$(judged series size)" "naive #2|8 naive #2|16"
}

test_crossovers() {
    results "size=8 time_us=1" "size=16 time_us=3" "size=32 time_us=1" "size=64 time_us=2" \
        "size=128 time_us=3" backend=b entry=2 time_us=2 size=8 "batch=1 size=8" \
        "batch=1 size=16" "batch=1 size=32" "batch=1 size=64" "batch=1 size=128" >r.csv
    exits 0 compare r.csv
    has out 'b overtakes a from 128 points with data on the device \(they change places 3 times\)'
    results "size=8 batch=4 time_us=1" "size=16 batch=2 time_us=4" backend=b entry=2 \
        "size=8 batch=4 time_us=2" "size=16 batch=2 time_us=2" >r.csv
    exits 0 compare r.csv
    has out 'constant total points: b overtakes a from 16 points'
    results "size=8 time_us=1" "size=16 time_us=4" lanes={2,3}" size="{8,16}" time_us=4" backend=b entry=2 time_us=2 \
        lanes={1,2,3}" size="{8,16} >r.csv
    exits 0 compare r.csv
    has out 'from 16 points with data on the device, and leads at every size with data on the device in 2 lanes, and with data on the device in 3 lanes\.'
}

test_unlike_rows_get_no_ratio() {
    results "backend=a time_us=5" >a.csv
    results "backend=b run=r2 io=roundtrip host_memory=pageable time_us=50" >b.csv
    exits 0 compare a.csv b.csv --csv
    equal "$(judged size)" ""
    exits 0 compare a.csv b.csv --brief
    has out 'b +1024 x 1 +50.0 us'
    has out 'beside +a +1024 x 1 +5.00 us'
    has out 'io differs \(roundtrip against resident\)\. One side includes transfers'
    has out '^ +fftcompare run --backend a --size 1024 --batch 1 --io roundtrip --host-memory pageable$'
    lacks out 'faster'

    results "backend=b run=r2 precision=double time_us=50" >b.csv
    exits 0 compare a.csv b.csv
    has out 'precision differs \(double against single\)'
    lacks out 'faster'

    results io= "backend=a time_us=5" "backend=b entry=2 time_us=50" >b.csv
    exits 0 compare b.csv
    has out 'No ratio: io is not stated'
    lacks out 'faster|winner'
}

test_a_host_is_not_set_against_a_local_store() {
    results "memory=host time_us=5" "backend=b status=published io=local-store time_us=1" >r.csv
    exits 0 compare r.csv
    has out 'io differs \(local-store against resident\)'
    lacks out 'faster'
}

test_timings_meet_their_own_kind() {
    results "time_us=10 latency_us=20 time_min_us=8" status=published spread= time_us=40 \
        "backend=shot timing=single-shot" "backend=best timing=best-of" "backend=mute timing=" >r.csv
    exits 0 compare r.csv --csv
    equal "$(judged backend ratio)" "shot|2 best|5 mute|4"
    exits 0 compare r.csv --csv --baseline shot
    equal "$(judged backend ratio)" "a|0.5"
}

test_series_are_named_briefly() {
    results time_us=1 "entry=1 size=8" "entry=2 size=8" "entry=3 options=threads=all" \
        "entry=4 backend=b library=b-1" "entry=5 backend=b library=b-2" "entry=6 backend=c" >r.csv
    exits 0 compare r.csv --csv
    equal "$(cells out series | paste -sd';')" "a #1;a #2;a:threads=all;b [b-1];b [b-2];c"
}

test_runs_join_unless_they_overlap() {
    results "size=8 time_us=1" >small.csv
    results "size=16 run=r2 time_us=2" >large.csv
    results "size=16 run=r3 time_us=3" >again.csv
    exits 0 compare small.csv large.csv small.csv --csv
    equal "$(column out series)" "a a"
    exits 0 compare large.csv again.csv --csv
    equal "$(judged series baseline ratio)" "a [again.csv]|a [large.csv]|1.5"
    # A copy that was edited has the same run, and is still something else.
    results "size=16 run=r2 time_us=4" >edited.csv
    exits 0 compare large.csv edited.csv --csv
    equal "$(judged ratio)" 2
}

test_shards_are_one_series() {
    exits 0 compare "$DATA/shards.csv" --csv
    equal "$(judged series size ratio)" "b|16|2 b|32|2 b|64|2"
    sed '/m2/s/,cpu,/,other,/' "$DATA/shards.csv" >unlike.csv
    exits 0 compare unlike.csv --csv
    equal "$(cells out series | sort -u | paste -sd';')" "a on cpu;a on other;b on cpu;b on other"
}

test_a_worker_that_never_opened_is_no_new_series() {
    results "size=8 status=crashed device= memory=" "size=16 time_us=1" >r.csv
    exits 0 compare r.csv --csv
    equal "$(column out series)" "a a"
}

test_ways_to_name_a_baseline() {
    results "label=old time_us=2" >old.csv
    results "label=new run=r2 backend=b options=x=1 entry=7 device=Big-GPU time_us=8" >new.csv
    for word in b b:x=1 new new.csv 7 '#7' big-gpu; do
        exits 0 compare old.csv new.csv --csv --baseline "$word"
        equal "$(judged backend ratio)" "a|0.25"
    done
    refuses "--baseline 'z' is no backend.*'a on gpu', 'b on Big-GPU'" compare old.csv new.csv --baseline z
    results "entry=1 time_us=1" "entry=2 time_us=1" >twice.csv
    refuses "fits 2 series; name one of 'a #1', 'a #2'" compare twice.csv --baseline a
}

test_a_file_as_baseline_pairs_each_backend_with_itself() {
    results "backend=a time_us=1" "backend=b entry=2 time_us=10" >old.csv
    results run=r2 "backend=B time_us=30" "backend=a entry=2 time_us=2" >new.csv
    exits 0 compare new.csv old.csv --baseline old.csv --csv
    equal "$(judged backend ratio)" "B|3 a|2"
}

test_where() {
    exits 0 compare "$PAIR" --csv --where io=roundtrip,size=4k --where size=2^10
    equal "$(judged io size ratio)" "roundtrip|1024|8 roundtrip|4096|2.5"
    refuses "did you mean 'batch'" compare "$PAIR" --where bach=1
    refuses 'no row has batch=3' compare "$PAIR" --where batch=3
    refuses 'name at least one file' compare
}

test_table() {
    results "size=8 time_us=1" "size=8 batch=4 time_us=3" "size=4x4 status=wrong" \
        "size=16 batch=4 time_us=7" >r.csv
    exits 0 table r.csv
    equal "$(tail -4 out | tr -s ' ' | paste -sd';')" " size batch 1 batch 4; 8 1 3; 16 7; 4x4 wrong"
    exits 0 table "$PAIR" --csv --column Time_US
    equal "$(cat out)" 'size,fftw on Made-up (1 of 16 cores),"cufft on Made-up GPU, resident","cufft on Made-up GPU, roundtrip pinned"
1024,2.5,5,20
4096,10,5,25
32768,160,10,40
65536,1234.5,,'
    exits 0 table "$DATA/shards.csv" --column remark --csv
    has out '^32,-5,$'
    refuses "did you mean 'gflops'" table r.csv --column gflop
}

run_tests "$@"
