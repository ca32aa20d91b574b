# shellcheck shell=bash disable=SC2016
# The libraries that run on the host.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/common.sh"

test_naive_conforms() { conforms naive; }
exhaustive_fftw_conforms() { conforms fftw:planner=estimate; }
exhaustive_mkl_conforms() { conforms mkl; }
exhaustive_kissfft_conforms() { conforms kissfft; }
exhaustive_pffft_conforms() { conforms pffft; }
exhaustive_gsl_conforms() { conforms gsl; }
exhaustive_ffmpeg_conforms() { conforms ffmpeg; }

# Every kind, placement and precision, at sizes where libraries tend to slip.
sweep_awkward_sizes() {
    measure "$1" --size "$2" --batch 3 --kind "$FOURIER_KINDS" --placement in,out \
        --precision single,double
}

does_every_awkward_size() {
    sweep_awkward_sizes "$1" 1,2,15,17,1x8,8x1,3x5,4x1x3
    all_ok
}

test_naive_does_every_awkward_size() { does_every_awkward_size naive; }
exhaustive_fftw_does_every_awkward_size() { does_every_awkward_size fftw:planner=estimate; }
exhaustive_mkl_does_every_awkward_size() { does_every_awkward_size mkl; }

test_pffft_declines_the_lengths_that_it_would_assert_on() {
    measure pffft --size 8,48,112,480 --batch 1 --kind c2c,r2c
    equal "$(cells out size kind status | grep -c '|unsupported$')" 5
    every out '($3 == "ok") == ($1 == 480 || $1 $2 == "48c2c")' size kind status
}

test_pffft_copies_only_the_members_that_are_not_aligned() {
    measure pffft --size 96 --batch 1,4 --kind "$FOURIER_KINDS" --placement in,out
    every out '$1 == "ok" && ($2 ~ /adapted/) == ($3 == 4 && $4 !~ /c2c/)' status flags batch kind
}

test_pffft_convolves_without_ordering_its_spectra() {
    measure pffft --size 960 --batch 4 --kind c2c,r2c --work convolve
    every out '$1 == "ok" && $2 ~ /fused/ && $2 !~ /adapted/' status flags
}

test_naive_skips_past_its_limit() {
    measure naive --size 16384 --batch 1
    equal "$(column out status)" skipped
}

test_mkl_uses_threads() {
    measure mkl:threads=2 --size 65536,64x64 --batch 4 --kind c2c,c2r
    every out '$1 == "ok" && $2 == 2' status threads
}

test_mkl_runs_our_stages_and_names_its_threading() {
    measure mkl:force-threads=1..2 --size 4096 --batch 64 --input-type int16 --work power
    every out '$1 == "ok" && $2 ~ ($3 == 1 ? "sequential" : "openmp") && $4 != ""' \
        status threading threads_used code_path
}

test_kissfft_declines_only_odd_real_lengths() {
    measure kissfft --size 1,2,15,17,1x8,8x1,3x6,2x3x4 --batch 3 --kind "$FOURIER_KINDS" --placement in,out
    every out '$1 == ($2 !~ /^c2c/ && $3 ~ /[157]$/ ? "unsupported" : "ok")' status kind size
}

test_kissfft_survives_shapes_that_its_allocator_refuses() {
    measure kissfft --size 54x54,64x64,32x32x32 --batch 1 --kind r2c,c2r --placement in,out
    every out '$1 == "ok" || ($1 == "unsupported" && $2 ~ /allocator/)' status message
}

test_quadratic_lengths_are_skipped_rather_than_left_to_time_out() {
    for backend in kissfft gsl ffmpeg; do
        measure $backend --size 131071 --batch 1
        equal "$(column out status)" skipped
    done
}

test_gsl_declines_only_real_lengths_that_it_gets_imprecise() {
    sweep_awkward_sizes gsl 1,2,13,15,127
    every out '$1 == ($2 !~ /^c2c/ && $3 == 127 ? "unsupported" : "ok")' status kind size
    every out '$1 != "ok" || ($2 ~ /adapted/) == ($3 !~ /^c2c/ || $4 == "out")' \
        status flags kind placement
}

test_ffmpeg_is_right_or_declines() {
    sweep_awkward_sizes ffmpeg 1,4,6,15,96,100
    every out '$1 == "ok" || $1 == "unsupported"' status
    every out '$1 == "ok" || ($2 != 4 && $2 != 96)' status size
    every out '$1 == "ok" || $2 !~ /^c2c/ || $3 == "double"' status kind precision
}

# Whether these have a fast transform depends on the release.
test_ffmpeg_never_sums_a_long_power_of_two() {
    measure ffmpeg --size 2^17,2^18,2^22 --batch 1 --timeout 20
    every out '$1 == "ok" || ($1 == "skipped" && $2 > 131072)' status size
}

# Planning this with AV_TX_INPLACE takes minutes.
test_ffmpeg_does_long_transforms_in_place() {
    measure ffmpeg --size 131072 --batch 1 --placement in --timeout 20
    every out '$1 == "ok" && $2 ~ /adapted/' status flags
}

test_two_builds_of_a_plugin_run_side_by_side() {
    mkdir old new
    cp "$BUILD/backends/naive.so" old/
    cp "$BUILD/backends/naive.so" new/
    echo >>new/naive.so
    exits 0 --backend old/naive.so,new/naive.so --size 16 --batch 1 "${BRIEFLY[@]}"
    equal "$(column out status)" "ok ok"
    equal "$(cells out plugin | sort -u | wc -l)" 2
}

run_tests "$@"
