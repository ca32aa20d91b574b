#!/bin/bash
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

test_the_collection() {
    exits 0 merge published
    equal "$(cells out status | sort | uniq -c | tr -s ' ' | paste -sd' ')" " 2 failed  830 published"
    every out "\$1 != \"\" && \$1 != \"measured\"" source
    equal "$(cells out status size batch time_us gflops transforms_per_s | grep failed | uniq)" \
        "failed|262144|64|||"
    equal "$(cells out io gflops | sed -n 's/^roundtrip|//p' | LC_ALL=C sort -g | tail -1)" 8.80148
}

# The files' times and GFLOPS must be those that the reader derives from the posted rates.
test_derived_figures_follow_from_the_posted_rates() {
    exits 0 merge published --where timing=best-of
    { echo kind,size,batch,transforms_per_s,label; cells out kind size batch transforms_per_s |
        awk '{ gsub(/\|/, ","); print $0 "," NR }'; } >rates.csv
    cells out time_us gflops >stored
    exits 0 merge rates.csv
    equal "$(wc -l <stored)" 752
    cells out time_us gflops | diff - stored
}

test_the_dispute() {
    exits 0 compare "$PAIR" published --claims Cell,8800
    has out '8 SPUs.* 1024 x \? +170 +local-store'
    has out '8 SPUs.* 65536 x \? +90.8 +resident'
    has out 'GeForce 8800 \(published\) +\? x \? +52.0 +resident'
    has out 'at best 8.80 GFLOPS \(131072 x 64, roundtrip pinned\)'
    has out 'No ratio: placement, size, batch are not stated'
    has out 'beside +cufft on Made-up GPU +32768 x 1 +10.0 us +246 +resident'
    has out '^  cufft \[Pentium 4 3.0 GHz\] +8800 GTX \(published\) +[0-9.]+ +[0-9.]+x slower '
    has out 'Best times are compared with best times'
    lacks out 'Cell.*x (faster|slower)|faster than.*Cell|Quadro'
    refuses "no published row mentions 'Cray'" compare "$PAIR" published --claims Cray
}

test_a_file_named_published_comes_first() {
    cp "$PAIR" published
    exits 0 merge published
    every out "\$1 == \"measured\"" source
}

test_a_claim_of_ones_own() {
    exits 0 compare "$PAIR" "$DATA/claims.csv" --baseline fftw --csv
    equal "$(cells out device size time_us ratio | grep DSP | paste -sd' ')" \
        "Made-up DSP|1024|5|2 Made-up DSP|4096||"
    exits 0 compare "$PAIR" "$DATA/claims.csv"
    has out 'Made-up DSP \(published\) +4096 x \? +99.5'
    has out 'placement, batch, io are not stated|placement, io, batch are not stated'
}

test_two_figures_for_one_case_are_both_kept() {
    printf 'device,size,gflops\nX,64,1\nX,64,2\nX,64,2\n' >claims.csv
    exits 0 compare claims.csv --csv
    equal "$(column out gflops)" "1 2"
}

test_gearshifft() {
    exits 0 merge "$DATA/gearshifft-made-up.csv"
    equal "$(cells out kind precision placement size status time_us time_low_us time_high_us plan_us)" \
        "c2c|single|out|19|unsupported||||
c2c|single|out|1024|published|16|14|18|750
c2c|single|out|2048|failed||||
r2c|double|in|64x32|published|250|||500"
    equal "$(cells out backend device memory io batch library date source | uniq)" \
        "cufft|Made-up GPU|device|resident|1|cufft-9000|2017-07-14T02:40:00Z|gearshifft"
    equal "$(column out timing)" " single-shot  single-shot"
    has out 'Not implemented, sorry'
    lacks out secret-host
    exits 0 compare "$PAIR" "$DATA/gearshifft-made-up.csv" --baseline cufft --csv
    equal "$(judged status time_us baseline_time_us ratio | grep -o 'published[^ ]*')" 'published|16|8|2'
    exits 0 table "$DATA/gearshifft-made-up.csv"
    has out '^ +1024 +16$'
    exits 0 report "$DATA/gearshifft-made-up.csv" --output g.svg
}

test_gearshifft_files_after_cat() {
    sed 's/Made-up GPU/Other GPU/; s/1500000000/1600000000/' "$DATA/gearshifft-made-up.csv" >other.csv
    cat "$DATA/gearshifft-made-up.csv" other.csv "$PAIR" other.csv >all.csv
    exits 0 merge all.csv --where size=1024,io=resident,backend=cufft
    equal "$(cells out device time_us | paste -sd';')" "Made-up GPU|16;Other GPU|16;Made-up GPU|5"
}

test_gearshifft_success_without_a_time_is_a_failure() {
    sed 's/0.5,0.25,0.5/0,0,0/' "$DATA/gearshifft-made-up.csv" >zero.csv
    exits 0 merge zero.csv --where kind=r2c
    equal "$(cells out status time_us)" "failed|"
    sed 's/0.0165/soon/' "$DATA/gearshifft-made-up.csv" >bad.csv
    refuses 'bad.csv:8: column 14 \(Time_FFT \[ms\]\)' merge bad.csv
}

# gearshifft REMARKS ROW...: a file with all of gearshifft's times. A ROW is "LIBRARY,NX,NY,OUTCOME,
# FFT,TOTAL", and the other steps take 7 ms together.
gearshifft() {
    local row library nx ny outcome fft total
    echo "; $1"
    printf 'library,inplace,complex,precision,nx,ny,nz,success,Time_FFT [ms],Time_Total [ms]'
    printf ',Time_%s [ms]' Allocation PlanInitFwd PlanInitInv Upload iFFT Download PlanDestroy
    echo
    for row in "${@:2}"; do
        IFS=, read -r library nx ny outcome fft total <<<"$row"
        echo "$library,Outplace,Complex,float,$nx,$ny,0,$outcome,$fft,${total:-0},1,1,1,1,1,1,1"
    done
}

test_gearshifft_files_of_two_hosts_in_any_order() {
    local card='"Card", "CC", 7.0,"CurrentTime",1500000' order files
    gearshifft "${card}000,Hostname,fast" CuFFT,1024,0,Success,0.01 >1.csv
    gearshifft "${card}100,Hostname,slow" CuFFT,1024,0,Success,0.04 >2.csv
    gearshifft "${card}200,Hostname,slow" CuFFT,32,32,Success,0.08 >3.csv
    gearshifft "${card}300,Hostname,fast" CuFFT,32,32,Success,0.02 >4.csv
    for order in '1 2 3 4' '1 3 2 4' '1 2 4 3' '1 4 3 2'; do
        read -ra files <<<"${order// /.csv }.csv"
        exits 0 compare "${files[@]}" --csv
        equal "$(judged ratio)" "4 4"
        equal "$(cells out series | sort -u | wc -l)" 2
        lacks out 'fast,|slow,|\.csv'
    done
}

test_gearshifft_of_2016() {
    printf '%s\n' '; "Old card", "CC", 3.5' \
        'library,inplace,complex,precision,nx,ny,nz,run,Time_PlanInit [ms],Time_FFT [ms]' >old.csv
    printf 'CuFFT,Inplace,Complex,float,1024,0,0,%s\n' 0,2.5,0.5 1,2.5,0.02 2,2.5,0.02 >>old.csv
    exits 0 merge old.csv
    equal "$(cells out device status time_us gflops plan_us)" "Old card|published|20|2.56|2500"
}

test_gearshifft_failures_keep_their_kind() {
    gearshifft '"Device","Card"' 'ClFFT,8,0,Unsupported lengths.,0' \
        'ClFFT,19,0,OpenCL error CLFFT_NOTIMPLEMENTED [4097],0' \
        'ClFFT,32,0,Not enough GPU memory available.,0' 'ClFFT,64,0,Results mismatch,0' >r.csv
    exits 0 merge r.csv
    equal "$(column out status)" "unsupported unsupported no-memory failed"
}

test_gearshifft_with_flushed_caches_is_cold() {
    gearshifft UsedThreads,0,SupportedThreads,0 Fftw,8,0,Success,1,{8.1,208} >warm.csv
    gearshifft UsedThreads,4,SupportedThreads,4 Fftw,8,0,Success,1,{190,208} >cold.csv
    gearshifft UsedThreads,2,FlushCache,1 Fftw,8,0,Success,1 >stated.csv
    exits 0 merge warm.csv cold.csv stated.csv
    equal "$(cells out threads cache | paste -sd' ')" "1|warm 4|cold 2|cold"
}

test_gearshifft_timers() {
    gearshifft '"Card", "CC", 9.0, "rocfft", 905' RocFFT,8,0,Success,1 >roc.csv
    gearshifft '"Device","Card"' ClFFT,8,0,Success,1 >cl.csv
    exits 0 merge roc.csv cl.csv
    equal "$(cells out library message | cut -d, -f1 | paste -sd';')" \
        "rocfft-905|timed by device events;|"
}

test_a_claim_must_agree_with_itself() {
    local figures header=kind,size,batch,time_us,gflops,transforms_per_s
    printf '%s\n' $header c2c,1024,1,2,2560, >claim.csv
    refuses 'claim.csv:2: .*time_us 2 means gflops 25.6, not 2560' merge claim.csv
    printf '%s\n' $header c2c,1024,4,2.00,,500000 >rate.csv
    refuses 'time_us 2.00 means transforms_per_s 2e\+06, not 500000' merge rate.csv
    printf '%s\n' $header c2c,1024,,,25.6,5000 >rate.csv
    refuses 'transforms_per_s 5000 means gflops 0.256, not 25.6' merge rate.csv
    for figures in 2,25.6,500000 '2,21.3,' '2.00,26,' '2.00,30,' '2.04,25,' 1.7,3e1,6e5; do
        printf '%s\n' $header "c2c,1024,1,$figures" >rounded.csv
        exits 0 merge rounded.csv
        [ ! -s err ]
    done
    printf '%s\n' format,$header 1,c2c,1024,1,2,2560, >ours.csv
    exits 0 merge ours.csv
    has err 'warning: ours.csv:2: .*time_us 2 means gflops 25.6'
    exits 0 merge published
    [ ! -s err ]
}

test_a_claims_dimension_of_one_is_no_dimension() {
    printf '%s\n' device,kind,precision,placement,batch,io,size,time_us \
        A,c2c,single,out,1,resident,48x48x1,10 B,c2c,single,out,1,resident,48x48,20 >claims.csv
    exits 0 compare claims.csv --csv --baseline B --where size=48x48x1
    equal "$(judged size ratio)" "48x48|0.5"
    results "size=8x1 time_us=1" "size=8 time_us=2" >measured.csv
    exits 0 merge measured.csv --where size=8x1
    equal "$(cells out size time_us)" "8x1|1"
}

run_tests "$@"
