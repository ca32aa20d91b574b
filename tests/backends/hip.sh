# shellcheck shell=bash disable=SC2016
# The libraries on HIP, against the stand-ins for an AMD GPU and for rocFFT, and on a card if there
# is one.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/common.sh"

export KERNEL_PRELUDE=$SOURCE/tests/stand-ins/prelude.hip

# stand_in BACKEND
stand_in() {
    [ -e "$BUILD/backends/$1.so" ] || skip "$1 is not built"
    c++ -fsyntax-only -x c++ - <<<'_Float16 half;' || skip "the stand-in needs a newer C++ compiler"
    export LD_PRELOAD=$BUILD/tests/stand-ins/hip.so ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0
    [ "$1" != rocfft ] || LD_PRELOAD+=:$BUILD/tests/stand-ins/rocfft.so
}

test_rocfft_conforms() {
    stand_in rocfft
    conforms rocfft --size 2x3x5 --precision single --kind r2c,c2r
    measure rocfft --size 1,6 --batch 3 --kind c2c,c2c-inverse --precision half,double
    all_ok
}

test_rocfft_takes_the_layouts_that_leave_it_no_gaps() {
    stand_in rocfft
    measure rocfft --size 16 --batch 3 --layout channels,planar,overlap=50,strides=2/1 --kind c2c,r2c
    every out '$1 == "ok" && $2 !~ /adapted/' status flags
    measure rocfft --size 2x2x131072:axes=1
    every out '$1 == "ok" && $2 !~ /adapted/' status flags
    measure rocfft --size 16 --batch 3 --layout strides=1/2
    every out '$1 == "ok" && $2 ~ /adapted/' status flags
    measure rocfft --size 16 --batch 3 --layout strides=2/1 --kind c2r
    every out '$1 == "ok" && $2 ~ /adapted/' status flags
}

test_a_row_describes_the_card_and_the_plan() {
    stand_in rocfft
    measure rocfft --size 4x8 --batch 2
    equal "$(cells out status device driver compute_capability plan_bytes)" \
        'ok|Stand-in|AMD HIP 6.3|gfx90a|512'
    every out '$1 > 0' device_us
}

test_rocfft_goes_on_after_a_plan_fails() {
    stand_in rocfft
    exits 1 --backend rocfft --size 8192,8 --batch 1 --io resident "${BRIEFLY[@]}"
    every out '$1 == 8 ? $2 == "ok" : $3 ~ /rocFFT error 1/' size status message
}

test_vkfft_conforms() {
    stand_in vkfft-hip
    conforms vkfft-hip --size 15 --precision single --kind c2r
}

test_the_real_hiprtc_compiles_every_kernel() {
    stand_in rocfft
    REAL_HIPRTC=gfx90a measure rocfft --size 16 --batch 3 --precision half --layout strides=1/2 \
        --input-type int8 --work power,convolve
    all_ok
    [ "$(grep -c 'hipRTC made [1-9][0-9]* bytes for gfx90a' err)" -ge 4 ] || fail "$(cat err)"
}

test_the_real_hiprtc_compiles_for_vkfft() {
    stand_in vkfft-hip
    REAL_HIPRTC=gfx1030 measure vkfft-hip --size 16 --batch 3 --precision double
    all_ok
    has err 'hipRTC made [1-9][0-9]* bytes for gfx1030'
}

# The real HIP counts the cards. rocFFT's stand-in aborts without one, as rocFFT does.
test_without_a_card_they_are_unavailable() {
    stand_in rocfft
    for backend in rocfft vkfft-hip; do
        [ -e "$BUILD/backends/$backend.so" ] || continue
        LD_PRELOAD=$(ldd "$BUILD/tests/stand-ins/hip.so" | awk '/libamdhip64/ { print $3 }')
        LD_PRELOAD+=:$BUILD/tests/stand-ins/hip.so:$BUILD/tests/stand-ins/rocfft.so
        HIP_VISIBLE_DEVICES=-1 exits 1 --backend $backend --size 8
        has err 'no usable AMD GPU(: .*/dev/kfd| with HIP_VISIBLE_DEVICES)'
    done
}

on_a_card() {
    [ -e /dev/kfd ] || skip "there is no AMD GPU"
    conforms "$1"
    kernels_are_right "$1"
}

test_rocfft_on_a_card() { on_a_card rocfft; }
test_vkfft_on_a_card() { on_a_card vkfft-hip; }

run_tests "$@"
