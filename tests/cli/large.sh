# shellcheck shell=bash disable=SC2016
# Problems that are large enough for their input to be a sum of addends, or of products.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/../backends/common.sh"
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

test_a_large_batch_in_every_sort_of_case() {
    local size=(--size 64 --batch 16384)
    measure fftw:planner=estimate "${size[@]}" --kind c2r,dst3 --precision double --placement in
    every out '$1 == "ok" && $2 > 1e-16 && $2 < 4e-16' status error_l2
    measure fftw:planner=estimate "${size[@]}" --kind r2c --input-type uint8 --work power,convolve \
        --layout channels --lanes 2
    all_ok
}

test_a_large_array() {
    measure fftw:planner=estimate --size 162x160x165 --batch 1 --kind r2c --placement in --work power
    every out '$1 == "ok" && $2 > 1.4e-7 && $2 < 2.2e-7' status error_l2
}

test_planted_faults_in_a_large_batch() {
    exits 1 --backend "$FAULTY:bug=one-bin,$FAULTY:bug=slightly,$FAULTY:bug=sign" --size 16 \
        --batch 65536 "${BRIEFLY[@]}"
    has out '1 of 65536 .* values are off'
    has out 'first number 65536.*scaled by 1.000'
    has out 'wrong sign'
}

# The fake device does nothing until it is waited for, so a piece that is reused too soon shows.
test_large_transfers_go_in_pieces() {
    use_fake_clock
    exits 0 --backend "$FAKE:memory=64" --size 2 --batch 900001 \
        --io resident "${BRIEFLY[@]}"
    all_ok
}

run_tests "$@"
