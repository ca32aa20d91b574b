#!/bin/bash
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

# table PATTERN: the lines of the table in `out` that follows the first match, joined by ";".
table() {
    awk -v start="$1" 'state == 2 && !/[^ ]  +[^ ]/ { exit }
        state == 2 { sub(/^ +/, ""); gsub(/  +/, "|"); print }
        state == 1 { state = 2 }
        !state && $0 ~ start { state = 1 }' out | paste -sd';'
}

# Two cards with two libraries each, and times without an interval.
two_cards() {
    results spread= device=Old "size=8 time_us=8" "size=16 time_us=32" \
        backend=b entry=2 "size=8 time_us=16" "size=16 time_us=4" \
        device=New backend=a entry=3 "size=8 time_us=1" "size=16 time_us=16" \
        backend=b entry=4 "size=8 time_us=4" "size=16 time_us=2"
}

test_a_line_for_each_series() {
    results "size=8 time_us=8" "size=16 time_us=8" "size=32 time_us=1" \
        backend=b entry=2 "size=8 time_us=1" "size=16 time_us=16" >r.csv
    exits 0 compare r.csv --baseline a
    equal "$(head -n 1 out)" Verdict
    # 8 and 1/2 have the mean 2. Each case has 1% on either side in quadrature, and so has the mean.
    # Size 32 is in no mean, and is no win.
    equal "$(table 'resident: speed-up over a$')" \
        "b|gpu|2.00|1.97-2.03|0.500-8.00|2|1;a|gpu|1.00|baseline|2|1"
    has out '1 more case has no two like times'
    lacks out 'one run|noisy'
}

test_leaving_out_a_hard_size_gains_no_place() {
    results spread= "size=8 time_us=16" "size=16 time_us=16" \
        backend=b entry=2 "size=8 time_us=1" "size=16 time_us=64" \
        backend=c entry=3 "size=8 time_us=2" >r.csv
    exits 0 compare r.csv --baseline a
    equal "$(table 'speed-up over a$')" \
        "b|gpu|2.00|0.250-16.0|2|1;c|gpu|8.00|1|0;a|gpu|1.00|baseline|2|1"
    has out 'b is 2.00x faster than c in their one case'
}

test_hardware_by_its_best_library_and_each_library_against_itself() {
    two_cards >r.csv
    exits 0 compare r.csv --brief
    # The best times are 1 and 2 against 8 and 4.
    equal "$(table 'Hardware, with its best')" "New|1.00|baseline|2|2;Old|0.250|0.125-0.500|2|0"
    has out 'best library in each case, New is 4.00x faster than Old\.$'
    equal "$(table 'Each library against itself')" \
        "b|New|1.00|baseline;b|Old|0.354|0.250-0.500|2;\
a|New|1.00|baseline;a|Old|0.250|0.125-0.500|2"
}

test_a_library_that_only_one_machine_ran_is_owned_up_to() {
    two_cards | grep -v ',b,,2,' >r.csv
    exits 0 compare r.csv --brief
    has out 'New is 11.3x faster than Old\. New had b, which Old did not run\.'
}

test_a_cpu_is_ranked_only_in_the_cases_that_it_tried_with_its_most_threads() {
    local cpu="memory=host device=Xeon cores=16 backend=fftw"
    results spread= "device=Card size=8 time_us=1" "device=Card size=16 time_us=1" \
        "device=Card size=32 time_us=1" "$cpu entry=2 threads=1 size=8 time_us=50" \
        "$cpu entry=2 threads=1 size=16 time_us=50" "$cpu entry=2 threads=1 size=32 time_us=8" \
        "$cpu entry=3 threads=16 options=threads=all size=8 time_us=2" \
        "$cpu entry=3 threads=16 options=threads=all size=32 status=unsupported time_us=" >r.csv
    exits 0 compare r.csv --brief
    has out 'Card is 4.00x faster than Xeon \(16 of 16 cores\)'
}

test_a_lead_over_only_some_of_the_cases_says_so() {
    results spread= device=New "size=8 time_us=1" "size=16 time_us=1" \
        device=Mid entry=2 "size=8 time_us=2" \
        device=Old entry=3 "size=8 time_us=8" "size=16 time_us=8" \
        backend=b entry=4 "size=8 time_us=9" "size=16 time_us=9" >r.csv
    exits 0 compare r.csv --brief
    has out 'in each case, New is 2.00x faster than Mid in their 1 shared case\.'
}

test_several_baselines() {
    results spread= "time_us=1 backend=a" "time_us=10 backend=b entry=2" >old.csv
    results spread= run=r2 "time_us=2 backend=a" "time_us=2.5 backend=b entry=2" >new.csv
    exits 0 compare old.csv new.csv --baseline old.csv --brief
    equal "$(table 'its own baseline' | tr ';' '\n' | cut -d'|' -f1,3 | paste -sd';')" \
        "a [old.csv]|1.00;a [new.csv]|0.500;b [old.csv]|1.00;b [new.csv]|4.00"
    equal "$(grep -c 'rest on one run' out)" 1
}

test_noise_is_told_from_a_tie() {
    results "time_us=100 spread=0.6" "backend=b entry=2 time_us=165 spread=0.6" >r.csv
    exits 0 compare r.csv
    has out 'a may be 1.65x faster than b in their one case, but the data is too noisy to tell'
    has out '^ +fftcompare run --backend a,b --size 1024 --batch 1 --repeat 20$'
    has out ' 1.65 .* too noisy to call'
    lacks out 'too close'
    results "time_us=100 backend=a" "backend=b entry=2 time_us=102" >r.csv
    exits 0 compare r.csv
    has out 'a and b are too close to call: 1.02x'
    lacks out 'noisy|--repeat'
}

test_an_error_several_times_the_rivals_is_named() {
    errors() {
        local backend=0 error
        echo backend,kind,precision,placement,size,batch,io,status,time_us,error_l2
        for error; do echo "lib$((++backend)),c2c,single,out,64,1,resident,ok,1,$error"; done
    }
    errors 1e-7 2e-7 3e-7 3e-6 >r.csv
    exits 0 compare r.csv --brief
    has out "lib4 is less accurate: its error is up to 15.0x its rivals' \(3e-06 at 64 x 1\)"
    equal "$(grep -c 'less accurate' out)" 1
    # A rival that happens to be all but exact makes nobody inaccurate.
    errors 1e-9 1e-7 >r.csv
    exits 0 compare r.csv --brief
    lacks out 'less accurate'
}

test_the_command_for_all_cores() {
    results memory=host device=Xeon threads=1 cores=16 backend=mkl precision=double \
        threads_option=workers "size=8 batch=4 time_us=2" "size=16 batch=2 time_us=2" \
        "backend=gsl threads_option= entry=2 size=8 batch=4 time_us=1" >r.csv
    exits 0 compare r.csv --brief
    has out 'Xeon ran on 1 of its 16 cores'
    has out 'run --backend mkl:workers=all --size 8..16 --total-points 32 --precision double$'
    results "memory=host device=Xeon threads=16 cores=16 backend=fftw run=r2 time_us=1" >all.csv
    exits 0 compare r.csv all.csv --brief
    lacks out 'ran on 1 of'
    exits 0 compare r.csv --brief --where backend=gsl
    has out 'To use them all, add :threads=all'
    lacks out 'gsl:'
}

test_a_build_without_the_newest_instructions_is_named_until_a_better_one_runs() {
    results memory=host device=Xeon backend=fftw unused_instructions='AVX' \
        "library=old time_us=2" "library=old entry=2 options=planner=patient time_us=1" |
        sed 's/,AVX,/,AVX AVX2 AVX-512,/' >r.csv
    exits 0 compare r.csv --brief
    has out 'fftw was built without AVX, AVX2 and AVX-512, which Xeon has'
    equal "$(grep -c 'built without' out)" 1
    results memory=host backend=fftw library=new "device=EPYC run=r2 time_us=1" >elsewhere.csv
    exits 0 compare r.csv elsewhere.csv --brief
    has out 'built without'
    results memory=host backend=fftw library=new "device=Xeon run=r3 time_us=1" >better.csv
    exits 0 compare r.csv better.csv --brief
    lacks out 'built without'
}

test_a_crossover_stays_within_a_family_and_shared_sizes() {
    results "size=8 time_us=1" "size=17 time_us=4" "size=32 time_us=1" "size=37 time_us=4" \
        backend=b entry=2 time_us=2 size={8,17,32,37,64}" batch=1" >r.csv
    exits 0 compare r.csv --brief
    lacks out overtakes
    results entry=1 "size=11 time_us=1" "backend=b entry=2 size=11 time_us=2" | tail -n 2 >>r.csv
    exits 0 compare r.csv --brief
    has out 'prime factor above 7: b overtakes a from 17 points with data on the device\.$'
}

test_a_short_verdict_shows_a_machine_by_a_library_that_ran_most_of_its_cases() {
    local rows=("device=Old backend=lucky entry=20 size=8 time_us=1") entry size
    for size in 8 16 32; do
        rows+=("device=Old backend=steady entry=21 size=$size time_us=4")
        for entry in {1..12}; do
            rows+=("device=New backend=b$entry entry=$entry size=$size time_us=$entry")
        done
    done
    results "${rows[@]}" >r.csv
    exits 0 compare r.csv --brief
    has out '^  steady +Old +0.250 '
    lacks out '^  lucky'
}

test_three_machines_and_two_claims_fit_one_screen() {
    exits 0 compare "$SOURCE"/results/measured/{h100,h200,epyc}/default.csv published \
        --claims Cell,8800 --brief
    (($(wc -l <out) <= 50 && $(wc -L <out) <= 100)) || fail "it takes $(wc -lL <out)"
    has out 'H200 .* than H100|H100 and H200'
    has out 'Cell.* 90.8 GFLOPS at 65536'
    has out 'H100 +[0-9.]+-[0-9.]+ +resident '
    has out 'H100 +[0-9.]+-[0-9.]+ +roundtrip '
    has out '8800 GTX \(published\) +0.066-0.092 +roundtrip '
    lacks out 'kissfft|clfft|pageable'
}

run_tests "$@"
