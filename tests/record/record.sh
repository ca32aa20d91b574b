# shellcheck shell=bash disable=SC2016,SC2046
# fftcompare record, on programs whose transforms are known.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

HERE=$SOURCE/tests/record

configured() { sed -n "s/^$1 = //p" "$BUILD/Makefile"; }

# build_user OUTPUT FLAG...
build_user() {
    need_backend fftw
    $CC "$HERE/fftw-user.c" -o "$@" -pthread $(configured FFTW_CPPFLAGS) $(configured FFTW_LIBS)
}

# holds ROW...: w.csv has these problems and no others, in any order.
holds() { equal "$(sed '1d; /^#/d' w.csv | sort)" "$(printf '%s\n' "$@" | sort)"; }

test_the_basic_interface_also_from_a_module() {
    local program
    build_user user
    build_user user.so -shared -fPIC
    $CC "$HERE/host.c" -o host -ldl
    for program in ./user "./host ./user.so"; do
        # shellcheck disable=SC2086
        exits 0 record --force --output w.csv -- $program basic
        equal "$(head -n 1 w.csv)" size,batch,kind,precision,placement,layout,calls
        holds 64,1,c2c,double,out,contiguous,3 8x6,1,c2c-inverse,double,in,contiguous,4 \
            4x6x10,1,r2c,double,in,contiguous,5 15,1,c2r,double,out,contiguous,6 \
            5x3,1,c2c,double,out,contiguous,7 9x1,1,r2c,double,out,contiguous,8 \
            32,1,r2c,single,out,contiguous,9 11,1,c2c,double,out,contiguous,1 \
            3x7,1,r2c,double,in,contiguous,5
        has err 'recorded 48 calls of 9 problems'
    done
    exits 0 record --force --output w.csv -- ./user cosines
    equal "$(cells w.csv kind calls | sort | paste -sd' ')" \
        'dct1|1 dct2|2 dct3|3 dct4|4 dst1|5 dst2|6 dst3|7 dst4|8'
}

test_layouts_are_recorded_and_measured() {
    build_user user
    exits 0 record --output w.csv -- ./user layouts
    holds 16,3,c2c,double,out,channels,1 16,5,c2c,double,out,overlap=50,2 \
        4x6,2,r2c,double,out,strides=8x1+40/4x1+16,3 \
        10,12,c2c-inverse,double,out,strides=2+20/1+10,4 20,1,c2c,double,out,planar,5 \
        24,1,c2c-inverse,double,out,contiguous,6
    exits 0 --problems w.csv --backend fftw:planner=estimate --repeat 1 --max-time 0.001 \
        --output r.csv
    every r.csv '$1 == "ok"' status
    equal "$(cells r.csv size batch kind precision placement layout calls | tr '|' ,)" \
        "$(sed 1d w.csv)"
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
        128,8,c2r,double,out,contiguous,7
    has w.csv '8 calls of r2c bfloat16 128 batch 8.*no such precision'
    has w.csv '1 call of unknown transforms'
}

# It pads an image to a square, and transforms each colour.
test_imagemagick() {
    need_command convert-im6.q16
    exits 0 record --output w.csv -- convert-im6.q16 -size 60x40 gradient:red-blue -fft -ift x.png
    holds 60x60,1,r2c,double,out,contiguous,3 60x60,1,c2r,double,out,contiguous,3
}

run_tests "$@"
