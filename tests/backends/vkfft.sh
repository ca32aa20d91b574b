# shellcheck shell=bash disable=SC2016
# What depends on VkFFT's version. CI runs this with Debian's and with the fetched one. A CPU's
# driver takes a second or more for each plan.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/common.sh"

# Rows for which the condition on kind and precision holds are ok from 1.3 on, and the others always.
newer_adds() {
    every out '$4 == (('"$1"') && $3 ~ /-1\.2\./ ? "unsupported" : "ok")' kind precision library status
}

test_real_transforms_out_of_place() {
    measure vkfft-opencl --size 15 --batch 3 --kind r2c,c2r,dct2,dst3
    newer_adds '$1 == "dst3"'
}

test_two_dimensions_in_place() {
    measure vkfft-opencl --size 2x3 --batch 3 --placement in --precision double
    all_ok
}

# VkFFT would pass over it, where it ought to scale.
test_a_cosine_transforms_dimension_of_1_is_declined() {
    measure vkfft-opencl --size 1x4 --batch 1 --kind dct2
    every out '$1 == "unsupported" && $2 ~ /length 1/' status message
}

test_dct4_of_a_prime_length_does_not_crash() {
    measure vkfft-opencl --size 17 --batch 2 --kind dct4
    newer_adds 1
}

test_half_precision_on_cuda() {
    measure vkfft-cuda --size 64,60x4 --batch 3 --kind c2c,r2c --precision half
    newer_adds 1
    every out '$1 != "ok" || $2 ~ /promoted/' status flags
}

test_a_middle_axis_is_not_copied() {
    measure vkfft-opencl --size 3x8x5:axes=1,4x3x6:axes=0+2:kind=r2c
    every out '$1 == "ok" && $2 !~ /adapted/' status flags
}

run_tests "$@"
