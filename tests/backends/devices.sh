# shellcheck shell=bash disable=SC2016
# The libraries that run on a device. Without a GPU, OpenCL runs on PoCL and CUDA is skipped.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/common.sh"

test_cufft_conforms() { conforms cufft; }
test_vkfft_cuda_conforms() { conforms vkfft-cuda; }

# A CPU's driver takes seconds to compile each plan, so it gets fewer shapes, and no cosine kinds.
opencl_conforms() {
    measure "$1" --size 2 --batch 1
    if [ "$(column out device_type)" = gpu ]; then
        conforms "$1"
    else
        conforms "$1" --size 15 --precision single --kind "$FOURIER_KINDS"
        conforms "$1" --size 2x3x4 --precision double --kind "$FOURIER_KINDS"
    fi
}

exhaustive_clfft_conforms() { opencl_conforms clfft; }
exhaustive_vkfft_opencl_conforms() { opencl_conforms vkfft-opencl; }

test_mkl_sycl_conforms() { conforms mkl-sycl; }

test_cuda_kernels() { kernels_are_right cufft; }
test_opencl_kernels() { kernels_are_right clfft; }

test_clfft_declines_17() {
    measure clfft --size 17,8x17 --batch 1
    every out '$1 == "unsupported" && $2 ~ /prime factor/ && $3 == ""' status message time_us
}

test_clfft_does_not_scale_its_inverse() {
    measure clfft --size 8 --batch 1 --kind c2c-inverse
    all_ok
}

# The event that clFFT returns covers a fifteenth of this transform on PoCL.
test_the_device_timer_covers_all_of_clffts_kernels() {
    measure clfft --size 512x512 --batch 1
    every out '$1 == "ok" && $2 > $3 / 3' status device_us time_min_us
}

vkfft_gets_its_strides() {
    measure "$1" --size 16384 --batch 2 --kind r2c
    all_ok
}

test_vkfft_cuda_gets_its_strides() { vkfft_gets_its_strides vkfft-cuda; }
test_vkfft_opencl_gets_its_strides() { vkfft_gets_its_strides vkfft-opencl; }

test_vkfft_has_stack_enough_on_pocl() {
    measure vkfft-opencl --size 131072,8 --batch 1
    all_ok
}

test_vkfft_cuda_keeps_the_launches_of_a_large_batch_in_order() {
    measure vkfft-cuda --size 8 --batch 3000001
    all_ok
}

all_backends_agree_on_c2r() {
    need_backend fftw
    exits 0 --size "$1" --batch 1 --kind c2r --io resident "${BRIEFLY[@]}"
    every out '$1 == "ok" || ($1 == "skipped" && $2 == "naive")' status backend size message
    every out '$1 != 32 || ($2 != "" && $2 <= $3)' size cross_error tolerance
    every out '$1 <= $2 || $1 == ""' cross_error tolerance
}

test_all_backends_agree_on_c2r() { all_backends_agree_on_c2r 32; }
exhaustive_all_backends_agree_on_long_c2r() { all_backends_agree_on_c2r 8192,16384; }

test_cufft_stays_finite_in_half() {
    measure cufft --size 64x64x64 --batch 1 --kind r2c --precision half --placement in,out
    all_ok
}

test_cufft_gets_padded_rows_right_in_half() {
    measure cufft --size 2,16384,4x65536 --batch 2 --kind r2c,c2r --precision half --placement in
    all_ok
}

# With 4 GB free cuFFT says that memory ran out, and with 18 GB it reports an internal error.
test_cufft_goes_on_after_running_out_of_memory() {
    need_backend cufft
    for free_mib in 4096 18000; do
        "$BUILD/tests/backends/hold-memory" "$BUILD/backends/cufft.so" $free_mib \
            "${PROGRAM[@]}" --backend cufft --size 134217727,1024 --batch 1 --io resident \
            "${BRIEFLY[@]}" >out
        # Another version may need less than 18 GB.
        [ "$free_mib $(column out status)" = "18000 ok ok" ] ||
            equal "$(column out status)" "no-memory ok"
    done
}

test_cuda_says_why_it_has_no_device() {
    [ -e "$BUILD/backends/cufft.so" ] || skip "cufft is not built"
    CUDA_VISIBLE_DEVICES='' exits 1 --backend cufft --size 8
    has err 'no NVIDIA driver is installed|CUDA_VISIBLE_DEVICES'
}

test_opencl_says_why_it_has_no_device() {
    need_backend clfft
    exits 1 --backend clfft:platform=nonesuch --size 8
    has err "platform 'nonesuch'; the platforms are 0 \("
    mkdir none
    OCL_ICD_VENDORS=$PWD/none exits 1 --backend clfft --size 8
    has err 'no OpenCL driver is installed'
}

need_pocl() {
    need_backend clfft:platform=portable
}

test_a_platform_is_chosen_by_name_or_number() {
    need_pocl
    measure clfft:platform=PORTABLE,clfft:platform=0 --size 8 --batch 1
    every out '$1 == "ok" && ($2 !~ /PORTABLE/ || $3 ~ /^Portable/)' status options driver
}

test_the_kernel_cache_can_be_left_out() {
    need_pocl
    for state in off on; do
        mkdir $state
        POCL_CACHE_DIR=$PWD/$state measure "clfft:platform=portable:kernel-cache=$state" \
            --size 2 --batch 1
    done
    [ -n "$(find on -name '*.so')" ] || fail "PoCL cached nothing"
    equal "$(find off -name '*.so')" ""
}

run_tests "$@"
