# shellcheck shell=bash disable=SC2016
# The cosine and sine transforms.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/common.sh"

WAVES=dct1,dct2,dct3,dct4,dst1,dst2,dst3,dst4

does_every_awkward_size() {
    measure "$1" --size 1,2,17,1x4,3x5,4x1x3 --batch 2 --kind $WAVES --placement "$2" --precision "$3"
    every out '$1 == ($2 == "dct1" && $3 ~ /(^|x)1(x|$)/ ? "unsupported" : "ok")' status kind size message
}

test_naive_does_every_awkward_size() { does_every_awkward_size naive in single; }
exhaustive_fftw_does_every_awkward_size() { does_every_awkward_size fftw:planner=estimate out double; }

test_mkl_does_only_what_it_gets_precise() {
    measure mkl --size 1,3,4,100,4x4 --batch 2 --kind $WAVES --placement in --precision double
    every out '$1 == ($2 == 3 || $2 == 4 ? "ok" : "unsupported")' status size kind message
    lacks err 'ERROR'
}

test_ffmpeg_has_four_in_later_releases() {
    measure ffmpeg --size 2,7,8,12 --batch 3 --kind dct1,dct2,dct3,dst1 --placement in,out
    every out '$1 == ($2 < 8 || $3 ~ /from FFmpeg 6.1/ ? "unsupported" : "ok")' status size message kind
}

test_layouts_are_taken_as_they_are() {
    local backend
    for backend in naive fftw:planner=estimate; do
        measure $backend --size 12,4x6 --batch 3 --kind dct2,dst1 --layout channels,overlap=50
        every out '$1 == "ok" && $2 !~ /adapted/' status flags
        equal "$(cells out size | wc -l)" 6
    done
    refuses 'no planes' --backend naive --size 8 --kind dct2 --layout planar
}

test_flops_and_bytes_are_those_of_real_numbers() {
    measure naive --size 32 --batch 3 --kind dct2,dst1
    every out '($2 * $1 * 1000 / 1200 - 1) ^ 2 < 1e-9 && ($3 * $1 * 1000 / 768 - 1) ^ 2 < 1e-9' \
        time_us gflops gb_per_s
}

test_bench_strings_name_the_kinds() {
    exits 0 --backend naive --dry-run --size \
        'k8e00,k8e10,k8e01,k8e11,k8o00,k8o10,k8o01,k8o11,ik4e10x6e10*3'
    equal "$(cut -f3 out | cut -d' ' -f1 | paste -sd,)" $WAVES,dct2
    has out 'dct2 single in 4x6 batch 3'
    refuses 'need the same kind, but these have dct2 and dst2' --size k4e10x6o10
    refuses 'should end with a cosine or sine kind' --size k4r2hc
}

test_integer_input_works_and_later_stages_do_not() {
    measure naive --size 12 --batch 2 --kind dct2 --input-type int16 --work fft,power
    equal "$(column out status)" "ok unsupported"
}

test_a_library_without_them_says_so() {
    measure gsl --size 8 --batch 1 --kind dct2
    equal "$(cells out status message)" "unsupported|gsl has no dct2 transform"
}

run_tests "$@"
