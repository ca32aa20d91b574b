# shellcheck shell=bash disable=SC2016
# Which layouts each library takes as they are. `check` tries more strides on each.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/common.sh"

# adapts BACKEND CONDITION OPTION...: every named layout is right, and flagged where the condition on
# layout, kind and placement holds.
adapts() {
    measure "$1" --size 12,4x6,2x3x4 --batch 3 --layout channels,planar,overlap=50 \
        --kind "$FOURIER_KINDS" --placement out,in "${@:3}"
    every out '$4 == "ok" && ($5 ~ /adapted/) == ('"$2)" layout kind placement status flags size message
}

# In place, real channels do not lie where their spectra do.
REARRANGED='$1 == "channels" && $2 ~ /r2c|c2r/ && $3 == "in"'

test_naive() { adapts naive "$REARRANGED" --precision double; }
test_fftw() { adapts fftw:planner=estimate 0 --precision double; }
test_mkl() { adapts mkl "$REARRANGED"' || $1 == "planar" && $2 ~ /r2c|c2r/' --precision double; }
test_cufft() { adapts cufft "$REARRANGED"' || $1 == "planar"'; }

test_clfft() {
    measure clfft --size '8v3,/8*3'
    every out '$1 == "ok" && $2 !~ /adapted/' status flags
}

test_fftw_takes_a_middle_axis() {
    measure fftw:planner=estimate --size 3x8x5:axes=1 --kind "$FOURIER_KINDS"
    every out '$1 == "ok" && $2 !~ /adapted/' status flags
}

test_vkfft_opencl() {
    measure vkfft-opencl --size '8v3,/8*3'
    every out '$1 == "ok" && ($2 ~ /adapted/) == ($3 == "planar")' status flags layout
}

run_tests "$@"
