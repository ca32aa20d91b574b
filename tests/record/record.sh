# shellcheck shell=bash disable=SC2016,SC2046
# fftcompare record, on programs whose transforms are known.
# shellcheck source=tests/record/common.sh
. "$(dirname "$0")/common.sh"

test_the_basic_interface_also_from_a_module() {
    local program
    build_user user
    build_user user.so -shared -fPIC
    $CC "$HERE/host.c" -o host -ldl
    for program in ./user "./host ./user.so"; do
        # shellcheck disable=SC2086
        exits 0 record --force --output w.csv -- $program basic
        equal "$(head -n 1 w.csv)" \
            size,batch,kind,precision,placement,layout,calls,library,planner,threads,plans,execute_ns,plan_ns
        holds 64,1,c2c,double,out,contiguous,3 8x6,1,c2c-inverse,double,in,contiguous,4 \
            4x6x10,1,r2c,double,in,contiguous,5 15,1,c2r,double,out,contiguous,6 \
            5x3,1,c2c,double,out,contiguous,7 9x1,1,r2c,double,out,contiguous,8 \
            32,1,r2c,single,out,contiguous,9 11,1,c2c,double,out,contiguous,1 \
            3x7,1,r2c,double,in,contiguous,5
        has err 'recorded 48 calls of 9 problems'
    done
    exits 0 record --force --output w.csv -- ./user cosines
    equal "$(rows kind calls | sort | paste -sd' ')" \
        'dct1|1 dct2|2 dct3|3 dct4|4 dst1|5 dst2|6 dst3|7 dst4|8'
}

test_layouts_are_recorded_and_measured() {
    build_user user
    exits 0 record --output w.csv -- ./user layouts
    holds 16,3,c2c,double,out,channels,1 16,5,c2c,double,out,overlap=50,2 \
        4x6,2,r2c,double,out,strides=8x1+40/4x1+16,3 \
        10,12,c2c-inverse,double,out,strides=2+20/1+10,4 20,1,c2c,double,out,planar,5 \
        24,1,c2c-inverse,double,out,contiguous,6 3x5x7,1,c2c,double,out,contiguous,7 \
        3x5x8,1,r2c,double,out,contiguous,8
    exits 0 --problems w.csv --backend fftw:planner=estimate --repeat 1 --max-time 0.001 \
        --output r.csv
    every r.csv '$1 == "ok"' status
    equal "$(cells r.csv size batch kind precision placement layout calls | tr '|' ,)" \
        "$(sed '1d; /^#/d' w.csv | cut -d, -f1-7)"
    every r.csv '$1 ~ /^library=fftw planner=estimate threads=1 plans=1 execute_s=/' recorded
    every r.csv '$1 ~ /^wall_s=.* processes=1 /' program
    exits 0 --problems r.csv --backend naive --repeat 1 --max-time 0.001 --output again.csv
    equal "$(cells again.csv recorded program)" "$(cells r.csv recorded program)"
}

test_what_cannot_be_expressed_is_listed() {
    build_user user
    exits 0 record --output w.csv -- ./user inexpressible
    holds 8,1,c2c,double,out,contiguous,1
    for file in err w.csv; do
        has $file '2 calls of c2c double 2x3x4x5.*4 dimensions'
        has $file '3 calls of r2hc double 16.*no such kind'
        has $file '4 calls of r2r double 4x4.*different kinds'
        has $file '5 calls of c2c double 8.*negative'
    done
    exits 0 --problems w.csv --backend naive --dry-run
    has err "lack 14 of the program's calls"
}

test_threads_and_children_lose_no_call() {
    build_user user
    exits 0 record --output w.csv -- sh -c './user crowd & ./user crowd; wait'
    holds 4,1,c2c,double,out,contiguous,282000
    has w.csv '^# program: .* processes=4 '
}

test_a_crash_or_a_signal_keeps_what_ran() {
    build_user user
    exits 137 record --output w.csv -- ./user crash
    holds 8,1,c2c,double,out,contiguous,3
    has err 'signal 9'
    rm w.csv
    exits 143 record --output w.csv -- ./user stopped
    holds 8,1,c2c,double,out,contiguous,3
}

test_any_signal_goes_to_the_program() {
    local name
    for name in ALRM PROF XCPU RTMIN; do
        exits 5 record --force --output w.csv -- bash -c \
            "trap 'kill \$!; exit 5' $name; sleep 20 & kill -$name \$PPID; wait"
        has w.csv '^size,'
    done
}

test_how_it_was_planned() {
    build_user user
    exits 0 record --output w.csv -- ./user planners
    equal "$(rows size planner threads plans calls | sort)" "$(printf '%s\n' \
        '10|estimate+unaligned|1|1|1' '12|estimate+preserve-input|1|1|1' '16|estimate|3|1|1' \
        '18|estimate|1|1|1' \
        '2|patient|1|1|1' '4|estimate|1|3|2' '4|measure|1|1|5' '6|estimate+unaligned|1|1|1' | sort)"
    has w.csv '^# program: .*fftw_file=libfftw3.* threading=(pthreads|openmp)'
}

# Its transforms and plans sleep, so each takes at least that long however busy the machine is.
test_where_the_time_went() {
    build_with_stand_in
    exits 0 record --output w.csv -- ./user slow
    rows size execute_ns plan_ns >spent
    equal "$(awk -F'|' '$2 >= 6e7 && $3 >= 2e7 { print $1 }' spent)" 20
    equal "$(awk -v plan="$(fact plan_s)" -v busy="$(fact busy_s)" \
        'BEGIN { print (plan >= 0.02 && busy - plan >= 0.06) }')" 1
    equal "$(awk -v wall="$(fact wall_s)" -v part="$(fact transform_s)" -v busy="$(fact busy_s)" \
        'BEGIN { print (part >= 0.08 && wall - part >= 0.05 && busy < 1.01 * part) }')" 1
}

test_threads_side_by_side_count_once_in_the_share() {
    build_with_stand_in
    exits 0 record --output w.csv -- ./user abreast
    equal "$(awk -v part="$(fact transform_s)" -v busy="$(fact busy_s)" \
        'BEGIN { print (part >= 0.1 && busy > 2 * part) }')" 1
}

test_short_executions_are_sampled_and_scaled() {
    build_with_stand_in
    exits 0 record --output w.csv -- ./user brief
    equal "$(rows calls execute_ns | awk -F'|' '{ print $1, ($2 >= 0.9 * 2000 * $1) }')" '5000 1'
    equal "$(awk -v part="$(fact transform_s)" 'BEGIN { print (part >= 0.009) }')" 1
}

test_fortran_lists_the_fastest_dimension_first() {
    build_user user
    exits 0 record --output w.csv -- ./user fortran
    holds 4x3x2,1,c2c-inverse,double,out,contiguous,1 2x3x7,1,r2c,double,in,contiguous,2 \
        3x5,1,dct2,double,out,contiguous,3 3x8,2,c2r,double,out,contiguous,4
}

# Ubuntu links FFTW so that its Fortran functions call those of C directly.
test_fortran_and_copied_plans() {
    local binding
    for binding in -Bsymbolic-functions -O1; do
        build_with_stand_in -Wl,$binding
        exits 0 record --force --output w.csv -- ./user fortran
        holds 3x5,1,c2c,double,out,contiguous,2 4x6,2,r2c,double,out,strides=8x1+40/4x1+16,1 \
            7,1,c2c,double,out,contiguous,2
        equal "$(rows plans | sort -u)" 1
        has w.csv '1 call of unknown transforms'
    done
}

test_a_program_that_looks_for_a_library_finds_none() {
    $CC "$HERE/seeker.c" -o seeker -ldl
    exits 0 record --output w.csv -- ./seeker fftw_plan_dft_1d fftwf_execute dfftw_execute_ \
        fftw_init_threads cufftPlan1d DftiComputeForward printf
    equal "$(cat out)" printf
}

test_each_rank_gets_a_file_and_they_can_be_joined() {
    build_user user
    OMPI_COMM_WORLD_RANK=0 exits 0 record --output 'rank-%r.csv' -- ./user basic
    PMI_RANK=17 exits 0 record --output 'rank-%r.csv' -- ./user basic
    PMI_RANK=17 refuses 'put %r in the name' record --output rank-0.csv -- ./user basic
    cat rank-0.csv rank-17.csv >w.csv
    exits 0 --problems w.csv --backend naive --repeat 1 --max-time 0.001 --output r.csv
    every r.csv '$1 != 64 || ($2 == 6 && $3 ~ / plans=4 /)' size calls recorded
    every r.csv '$1 ~ / processes=2 ranks=2 /' program
}

test_mkl() {
    [ -e "$BUILD/backends/mkl.so" ] || skip "oneMKL is not installed"
    $CC "$HERE/mkl-user.c" -o user $(configured MKL_CPPFLAGS) $(configured MKL_LIBS)
    MKL_THREADING_LAYER=sequential exits 0 record --output w.csv -- ./user
    holds 64,3,c2c,double,in,contiguous,1 64,3,c2c-inverse,double,in,contiguous,2 \
        6x10,1,r2c,single,out,contiguous,3 16,4,c2c,single,out,channels,4 \
        32,1,c2c,double,out,planar,5 12,1,c2c,double,in,contiguous,6 9,1,c2c,double,out,contiguous,7
    equal "$(rows size library plans | grep -v '^9|' | sort | paste -sd' ')" \
        '12|mkl|1 16|mkl|1 32|mkl|1 64|mkl|0 64|mkl|1 6x10|mkl|1'
    has w.csv '^9,.*,fftw,'
}

test_the_program_keeps_its_streams_and_status() {
    exits 7 record --output w.csv -- sh -c 'cat; echo "$1" >&2; exit 7' sh --help <<<heard
    equal "$(cat out)" heard
    equal "$(head -n 1 err)" --help
    has err 'saw no transforms.*static linking.*dlopen'
    refuses 'holds no problems' --problems w.csv --backend naive
}

test_plans_alone_are_no_transforms() {
    build_user user
    exits 0 record --output w.csv -- ./user idle
    has err 'saw no transforms.*made plans'
}

test_mistakes_run_nothing_and_lose_nothing() {
    echo kept >w.csv
    refuses 'already exists' record --output w.csv -- touch ran
    refuses 'does not exist' record --output nowhere/w.csv -- touch ran
    refuses 'needs a file' record -- touch ran
    refuses 'name of a file' record --output - -- touch ran
    refuses 'needs a command' record --output new.csv
    exits 127 record --force --output w.csv -- ./absent
    exits 126 record --output new.csv -- ./w.csv
    equal "$(cat w.csv)" kept
    equal "$(echo ./*)" './err ./out ./w.csv'
}

# The real library gives its symbols a version, which the recorder's lack.
test_cufft() {
    [ -e "$BUILD/backends/cufft.so" ] || skip "cuFFT's headers are not installed"
    $CC "$HERE/cufft-stand-in.c" -o libcufft.so -O2 -shared -fPIC $(configured CUDA_CPPFLAGS) \
        -Wl,-soname,libcufft.so,--default-symver
    $CC "$HERE/cufft-user.c" -o user.so -shared -fPIC $(configured CUDA_CPPFLAGS) ./libcufft.so \
        -Wl,-rpath,"$PWD"
    $CC "$HERE/host.c" -o host -ldl
    exits 0 record --output w.csv -- ./host ./user.so
    holds 1024,16,c2c,single,out,contiguous,1 1024,16,c2c-inverse,single,in,contiguous,2 \
        4x6x10,1,r2c,double,in,contiguous,3 30,5,c2r,single,out,channels,4 \
        128,8,c2c,half,out,contiguous,5 128,8,r2c,single,out,strides=8+1/1+65,6 \
        128,8,c2r,double,out,contiguous,7 50,2,c2c,single,out,contiguous,1
    has w.csv '8 calls of r2c bfloat16 128 batch 8.*no such precision'
    has w.csv '1 call of unknown transforms'
}

# Both give out the same handle, and each module must reach its own.
test_two_major_versions_of_cufft() {
    local major
    [ -e "$BUILD/backends/cufft.so" ] || skip "cuFFT's headers are not installed"
    for major in 11 12; do
        $CC "$HERE/cufft-stand-in.c" -o libcufft.so.$major -DMAJOR=$major -shared -fPIC \
            $(configured CUDA_CPPFLAGS) -Wl,-soname,libcufft.so.$major,--default-symver
        $CC "$HERE/cufft-module.c" -o lib$major.so -DMAJOR=$major -shared -fPIC \
            $(configured CUDA_CPPFLAGS) ./libcufft.so.$major -Wl,-rpath,"$PWD"
    done
    $CC "$HERE/cufft-module.c" -o user $(configured CUDA_CPPFLAGS) ./lib11.so ./lib12.so
    exits 0 record --output w.csv -- ./user
    holds 11,1,c2c,single,out,contiguous,1 12,1,c2c,single,out,contiguous,1
}

# It pads an image to a square, and transforms each colour.
test_imagemagick() {
    need_command convert-im6.q16
    exits 0 record --output w.csv -- convert-im6.q16 -size 60x40 gradient:red-blue -fft -ift x.png
    holds 60x60,1,r2c,double,out,contiguous,3 60x60,1,c2r,double,out,contiguous,3
}

run_tests "$@"
