# shellcheck shell=bash disable=SC2016
# The host libraries that tools/fetch-libraries brings.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/common.sh"

exhaustive_ipp_conforms() { conforms ipp; }
exhaustive_ducc_conforms() { conforms ducc; }

# IPP's packed 2D spectrum has another form for each mix of odd and even dimensions.
test_ipp_is_adapted_only_where_its_results_are_converted() {
    measure ipp --size 1,17,8x1,3x5,5x4,4x3 --batch 2 --kind c2c,r2c,c2r,dct2,dct3 --placement in
    every out '$1 == "ok" && ($2 ~ /adapted/) == ($3 ~ /dct/ || $3 != "c2c" && $4 ~ /x/)' \
        status flags kind size
}

test_ipp_takes_planes_and_windows_but_not_channels() {
    measure ipp --size 12 --batch 3 --layout planar,overlap=50,channels
    every out '$1 == "ok" && ($2 ~ /adapted/) == ($3 == "channels")' status flags layout
}

test_ipp_is_promoted_without_half_precision_instructions() {
    measure ipp --size 64 --batch 1 --precision half,single
    local promotes
    promotes=$(grep -qw avx512_fp16 /proc/cpuinfo && echo 0 || echo 1)
    every out '$1 == "ok" && ($2 ~ /promoted/) == ($3 == "half" && '"$promotes)" status flags precision
}

# A lone row has a plan of its own, and `check` tries only batches.
test_ducc_does_lone_rows() {
    measure ducc --size 1,16,17 --batch 1 --kind "$FOURIER_KINDS" --placement in,out
    all_ok
}

test_ducc_takes_channels_and_windows_but_not_planes() {
    measure ducc --size 12,4x6 --batch 3 --kind c2c,r2c --layout planar,overlap=50,channels
    every out '$1 == "ok" && ($2 ~ /adapted/) == ($3 == "planar")' status flags layout
}

test_ducc_runs_on_threads_and_names_its_build() {
    measure ducc:force-threads=2 --size 256x256 --batch 1
    every out '$1 == "ok" && $2 == 2 && $3 ~ /^ducc-[0-9.]+-[a-z]/' status threads_used library
}

test_ducc_ignores_the_threads_of_openmp() {
    OMP_NUM_THREADS=2,1 measure ducc:force-threads=2 --size 64 --batch 4
    every out '$1 == "ok" && $2 == 2' status threads_used
}

# Its plan is above the 1 MiB that ducc caches. The call on arrays would plan again each time, so the
# loop over rows wins.
test_ducc_loops_over_long_rows() {
    measure ducc:force-threads=2 --size 32771 --batch 3 --kind c2c,c2r --precision double
    all_ok
}

run_tests "$@"
