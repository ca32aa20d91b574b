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
    has out '^Verdict for gpu$'
    # 8 and 1/2 have the mean 2. Each case has 1% on either side in quadrature, and so has the mean.
    # Size 32 is in no mean.
    equal "$(table 'resident, 3 cases$')" "b|0.0490|2.00x faster|1.97-2.03|2 of 3;a|0.0783|baseline|3"
    has out 'b is 2.00x faster than a in their 2 shared cases \(0.500x to 8.00x by case\)\.'
    lacks out 'one run|noisy'
}

test_leaving_out_a_hard_size_gains_no_place() {
    results spread= "size=8 time_us=16" "size=16 time_us=16" \
        backend=b entry=2 "size=8 time_us=1" "size=16 time_us=64" \
        backend=c entry=3 "size=8 time_us=2" >r.csv
    exits 0 compare r.csv --baseline a
    equal "$(table 'resident, 2 cases$')" \
        "b|0.0245|2.00x faster|2;c|0.0600|8.00x faster|1 of 2;a|0.0122|baseline|2"
    has out 'b is 2.00x faster than c in their 1 shared case'
}

test_hardware_by_its_best_library_and_each_library_against_itself() {
    two_cards >r.csv
    exits 0 compare r.csv --brief
    # The best times are 1 and 2 against 8 and 4.
    has out 'On the 2 libraries that both ran, New is 4.00x faster than Old\.$'
    equal "$(table '^  c2c single out of place, resident$')" \
        "b|New|baseline;b|Old|2.83x slower|2;a|New|baseline;a|Old|4.00x slower|2"
}

test_machines_are_compared_on_the_libraries_that_both_ran() {
    results spread= "device=Old time_us=10" "device=Old backend=b entry=2 time_us=1" \
        "device=New entry=3 time_us=5" >r.csv
    exits 0 compare r.csv --brief
    has out 'On a, which both ran, New is 2.00x faster than Old\.'
    lacks out 'Old is .* faster than New'
    # Case by case, too.
    results spread= device=Old "size=8 time_us=10" "size=16 time_us=10" "backend=b entry=2 size=8 time_us=20" \
        "backend=b entry=2 size=16 time_us=1" device=New entry=3 "size=8 time_us=5" "size=16 time_us=5" \
        "backend=b entry=4 size=8 time_us=20" >r.csv
    exits 0 compare r.csv --brief
    has out 'On the 2 libraries that both ran, New is 2.00x faster than Old\.'
}

test_a_cpu_meets_a_device_with_its_best_library_though_they_share_a_slow_one() {
    results spread= "device=Card time_us=1" "device=CPU memory=host entry=2 time_us=100" \
        "device=CPU memory=host backend=b entry=3 time_us=3" >r.csv
    exits 0 compare r.csv --brief
    has out 'With the best library in each case, Card is 3.00x faster than CPU\.'
}

test_a_library_that_fails_most_cases_says_so_and_does_not_come_first() {
    results time_us=148 size={1..9}" batch=1" backend=b entry=2 time_us=100 size={1..3}" batch=1" \
        time_us= status=failed size={4..9}" batch=1" >r.csv
    exits 0 compare r.csv --brief
    equal "$(table 'resident, 9 cases$' | tr ';' '\n' | awk -F'|' '{ print $1, $NF }' | paste -sd';')" \
        "a 9;b 3 of 9, 6 failed"
    says 'b has no time for 6 of 9 cases \(failed\)\. In the rest, b is 1.48x faster than a\.'
    exits 0 report r.csv --output r.html
    has r.html '</svg>b \(6 of 9 cases failed\)</th>'
}

test_no_case_is_won_that_the_fastest_did_not_try() {
    results spread= "device=Card size=8 time_us=1" device=CPU "entry=2 size=8 time_us=50" "entry=2 size=16 time_us=50" \
        backend=b entry=3 "size=8 time_us=90" "size=16 time_us=90" >r.csv
    exits 0 report r.csv --output r.html
    has r.html '16 x 1: a on CPU is 1.80x as fast as b on CPU, but the fastest overall did not run this case" class="close">not all ran'
    has r.html '8 x 1: a on Card is 50.0x as fast as a on CPU" style'
}

test_a_large_ratio_is_never_too_close_to_call() {
    results "time_us=10 spread=0.001" "backend=b entry=2 time_us=66 spread=0.001" \
        "backend=c entry=3 time_us=70 spread=0.99" >r.csv
    exits 0 report r.csv --output r.html
    has r.html 'a is 7.00x as fast as c, but the data is too noisy to tell" class="close">noisy'
    lacks r.html 'too close'
}

test_stalls_count_in_rankings_and_totals() {
    MORE=(flags time_mean_us calls)
    results "time_us=10 time_mean_us=190 flags=stalls" "backend=b entry=2 time_us=10 time_mean_us=30" >r.csv
    exits 0 compare r.csv --brief
    has out 'b is 19.0x faster than a\.'
    says 'a stalls again and again, so its mean time counts: 190 us at 1024 x 1, where its median is 10.0 us'
    results calls=10 "time_us=10 time_mean_us=190 flags=stalls" "backend=b entry=2 time_us=10 time_mean_us=30" >r.csv
    exits 0 compare r.csv --brief
    has out '^  a +1.90 ms +19.0x slower'
}

test_a_few_busy_rows_are_a_note_and_many_a_warning() {
    MORE=(flags)
    local rows=("time_us=1 size="{1..9} "backend=b entry=2 time_us=2 size="{1..11})
    results "${rows[@]}" "size=10 time_us=1 flags=busy" >r.csv
    exits 0 compare r.csv
    has out '1 row is flagged busy or throttled, and may be too slow: a\.'
    equal "$(grep -c 'flagged busy' out)" 1
    results "${rows[@]}" "size=10 time_us=1 flags=busy" "size=11 time_us=1" >r.csv
    exits 0 compare r.csv
    has out '1 row is flagged busy \(a\)'
    lacks out 'Before you choose'
}

test_a_very_wide_interval_has_no_exponent() {
    results spread=0.99999 "time_us=10 entry=1" "backend=b entry=2 time_us=20" >r.csv
    exits 0 compare r.csv --brief
    has out '2.00x slower +0-[0-9]+$'
}

test_energy_is_shown_where_it_was_read() {
    MORE=(joules_per_transform)
    # 51,200 operations for 10 microjoules.
    results "time_us=1 joules_per_transform=1e-5" "backend=b entry=2 time_us=33" >r.csv
    exits 0 compare r.csv --brief
    equal "$(table 'resident, 1 case$')" "a|51.2|5.12|baseline;b|1.55|33.0x slower|32.5-33.5"
    has out 'GFLOPS/W'
    two_cards >r.csv
    exits 0 compare r.csv
    lacks out 'GFLOPS/W'
}

test_hardware_is_named_once_if_it_is_the_same_throughout() {
    results memory=host device=Xeon threads=1 cores=8 "time_us=1 entry=1" "backend=b entry=2 time_us=2" >r.csv
    exits 0 compare r.csv --brief
    equal "$(grep -E 'Xeon|cores' out)" 'Verdict for Xeon (1 of 8 cores)'
}

test_one_library_in_two_layouts_or_placements_gets_that_ratio() {
    MORE=(layout)
    results spread= "size=8 time_us=1" "size=16 time_us=2" "layout=channels size=8 time_us=2" \
        "layout=channels size=16 time_us=16" "layout=channels size=32 time_us=1" "placement=in size=8 time_us=0.5" \
        "layout=overlap=50 size=8 time_us=0.5" >r.csv
    exits 0 compare r.csv --brief
    lacks out 'Choice of layout.*overlap'
    says 'Choice of layout for a \(c2c single out of place, resident, 2 cases\): contiguous is 4.00x faster than channels\.'
    says '1 case\): in place is 2.00x faster than out of place\.'
    lacks out 'nothing to compare'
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
    has out 'On a, which both ran, New is 2.00x faster than Mid in their 1 shared case\.'
}

test_several_baselines() {
    results spread= "time_us=1 backend=a" "time_us=10 backend=b entry=2" >old.csv
    results spread= run=r2 "time_us=2 backend=a" "time_us=2.5 backend=b entry=2" >new.csv
    exits 0 compare old.csv new.csv --baseline old.csv --brief
    has out '^Each against its own baseline'
    equal "$(table '^  c2c.*resident$' | tr ';' '\n' | cut -d'|' -f1,2 | paste -sd';')" \
        "a [old.csv]|baseline;a [new.csv]|2.00x slower;b [old.csv]|baseline;b [new.csv]|4.00x faster"
    equal "$(grep -c 'rest on one run' out)" 1
}

test_noise_is_told_from_a_tie() {
    results "time_us=100 spread=0.6" "backend=b entry=2 time_us=165 spread=0.6" >r.csv
    exits 0 compare r.csv
    has out 'a may be 1.65x faster than b, but the data is too noisy to tell'
    has out '^ +fftcompare run --backend a,b --size 1024 --batch 1 --io resident --repeat 20$'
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

test_all_cores_are_suggested_where_they_could_change_the_winner() {
    mkl_against() {
        results memory=host device=Xeon threads=1 cores=16 precision=double \
            "backend=gsl size=8 batch=4 time_us=1 $2" "backend=gsl size=16 batch=2 time_us=1 $2" backend=mkl entry=2 \
            threads_option=workers "size=8 batch=4 time_us=$1" "size=16 batch=2 time_us=$1" >r.csv
        exits 0 compare r.csv --brief
    }
    mkl_against 17
    lacks out 'ran on 1 of'
    mkl_against 0.5
    lacks out 'ran on 1 of'
    mkl_against 2 threads_option=threads
    lacks out 'ran on 1 of'
    mkl_against 2
    has out 'mkl ran on 1 of 16 cores, and is 2.00x slower than gsl\. With them all it may win:'
    has out 'run --backend gsl,mkl:workers=all --size 8..16 --total-points 32 --precision double$'
    results "memory=host device=Xeon threads=16 cores=16 backend=mkl run=r2 time_us=1" >all.csv
    exits 0 compare r.csv all.csv --brief
    lacks out 'ran on 1 of'
}

test_a_better_build_is_suggested_where_it_could_change_the_winner() {
    fftw_at() {
        results memory=host device=Xeon "backend=mkl time_us=10" backend=fftw unused_instructions=AVX \
            "library=old entry=2 time_us=$1" "library=old entry=3 options=planner=patient time_us=$1" |
            sed 's/,AVX,/,AVX AVX2 AVX-512,/' >r.csv
        exits 0 compare r.csv --brief
    }
    fftw_at 9
    lacks out 'built without'
    fftw_at 21
    lacks out 'built without'
    fftw_at 15
    says 'fftw was built without AVX, AVX2 and AVX-512, which Xeon has. A build .* may overtake mkl'
    equal "$(grep -c 'built without' out)" 1
    results memory=host backend=fftw library=new "device=EPYC run=r2 time_us=12" >elsewhere.csv
    exits 0 compare r.csv elsewhere.csv --brief
    has out 'built without'
    results memory=host backend=fftw library=new "device=Xeon run=r3 time_us=12" >better.csv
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
    says 'prime factor above 7: b overtakes a from 17 points with data on the device\.'
}

test_a_short_verdict_shows_a_machine_by_a_library_that_ran_most_of_its_cases() {
    local rows=("device=Old backend=lucky entry=20 size=8 time_us=1") entry size
    for size in 8 16 32; do
        rows+=("device=Old backend=steady entry=21 size=$size time_us=4")
        for entry in {22..70}; do
            rows+=("device=New backend=b$entry entry=$entry size=$size time_us=1.$((entry - 22))")
        done
    done
    results "${rows[@]}" >r.csv
    exits 0 compare r.csv --brief
    has out '^  steady +Old .* [34].[0-9]+x slower '
}

test_three_machines_and_two_claims_fit_one_screen() {
    exits 0 compare "$SOURCE"/results/measured/{h100,h200,xeon}/default.csv published \
        --claims Cell,8800 --brief
    (($(wc -l <out) <= 40 && $(wc -L <out) <= 100)) || fail "it takes $(wc -lL <out)"
    has out '^  cufft +H200 .*(baseline|x (faster|slower))'
    has out 'Cell.* 90.8 GFLOPS at 65536'
    has out 'H100 +[0-9.]+-[0-9.]+ +resident '
    has out 'H100 +[0-9.]+-[0-9.]+ +roundtrip '
    lacks out kissfft
    exits 0 compare "$SOURCE"/results/measured/h100/default.csv published --claims Cell,8800 --brief
    has out '8800 GTX \(published\) +0.066-0.092 +roundtrip '
}

run_tests "$@"
