# shellcheck shell=bash disable=SC2016
# The Vulkan layer, through VkFFT. Without a GPU it runs on lavapipe. Khronos's validation layer, if
# it is installed, watches for calls that only a real GPU would punish.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/common.sh"

export VK_LOADER_LAYERS_ENABLE='*validation'
export VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
VK_LAYER_ENABLES+=:VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT

was_valid() { lacks "$1" 'Validation (Error|Warning)'; }

test_it_conforms() {
    conforms vkfft-vulkan --size 15 --precision single --kind r2c,c2r
    was_valid err
}

test_the_kernels_are_right() {
    kernels_are_right vkfft-vulkan
    was_valid out
}

test_every_precision_works_and_is_timed_by_the_device() {
    measure vkfft-vulkan --size 4x6 --batch 3 --precision half,single,double
    every out '$1 == "ok" && $2 > 0 && $3 >= 1' status device_us graph_executions
    was_valid err
}

# Pageable memory is moved in pieces of 1 MiB.
test_every_io_case_carries_more_than_two_pieces() {
    need_backend vkfft-vulkan
    exits 0 --backend vkfft-vulkan --size 8 --batch 40001 --io input,roundtrip \
        --host-memory pageable,pinned --lanes 1,3 "${BRIEFLY[@]}"
    all_ok
    equal "$(cells out io host_memory lanes | sort -u | wc -l)" 8
    was_valid err
}

# In place, the input is put back by a copy.
test_a_large_copy_is_whole() {
    measure vkfft-vulkan --size 8 --batch 20001 --placement in --io resident
    all_ok
    was_valid err
}

test_it_says_why_it_has_no_device() {
    need_backend vkfft-vulkan
    VK_DRIVER_FILES=$PWD/none.json exits 1 --backend vkfft-vulkan --size 8
    has err 'no Vulkan driver has a device; install'
}

test_a_software_device_runs_only_when_it_is_named() {
    measure vkfft-vulkan --size 2 --batch 1
    [ "$(column out device_type)" = cpu ] || skip "there is a GPU"
    exits 0 --size 2 --batch 1 --dry-run
    lacks out vkfft-vulkan
}

run_tests "$@"
