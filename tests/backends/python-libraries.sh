# shellcheck shell=bash disable=SC2016
# The Python libraries. Each test skips a library that no Python here has.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/common.sh"

# Its error is that of rounding the result, or else clearly more.
is_promoted_if_it_is_that_accurate() {
    every out '($1 ~ /promoted/) == ($2 < 4e-8)' flags error_l2 kind
}

# runs_layouts_and_stages BACKEND: strides are the library's own affair, and planes the core's.
runs_layouts_and_stages() {
    exits 0 --backend "$1" --size 16 --batch 3 --kind c2c,r2c "${BRIEFLY[@]}" \
        --layout channels,planar --work convolve --input-type uint8 --lanes 2
    all_ok
    every out '$1 != "planar" || $2 ~ /adapted/' layout flags
    exits 0 --backend "$1" --size 3x8x5:axes=1,4x3x6:axes=0+2 --kind c2c,c2r "${BRIEFLY[@]}"
    every out '$1 == "ok" && $2 !~ /adapted/ && ($2 ~ /scaled/) == ($3 == "c2r")' status flags kind
}

exhaustive_numpy_conforms() {
    need_python numpy
    conforms numpy --size 15,4x6x10
}

test_numpy() {
    need_python numpy
    exits 0 --backend numpy --size 256 --batch 2 --kind $FOURIER_KINDS "${BRIEFLY[@]}"
    all_ok
    is_promoted_if_it_is_that_accurate
    runs_layouts_and_stages numpy
}

exhaustive_scipy_conforms() {
    need_python scipy
    conforms scipy:threads=2 --size 15,4x6x10 --precision single
    has out '^ok +c2c single in 15 '
    has out '^ok +dst4 single in 4x6x10 '
    has out '^unsupported r2c single in 15 .*no real transform in place'
}

test_scipy() {
    need_python scipy
    runs_layouts_and_stages scipy
}

test_scipy_takes_strides_itself() {
    need_python scipy
    exits 0 --backend scipy --size 16 --batch 3 --kind c2c,r2c "${BRIEFLY[@]}" \
        --layout channels,overlap=50,planar
    all_ok
    every out '($1 == "planar") == ($2 ~ /adapted/)' layout flags
}

# uses_two_threads BACKEND: whatever OpenMP's variable says, another thread does some of the work.
uses_two_threads() {
    need_python "$1"
    [ "$(nproc)" -gt 1 ] || skip "there is one core"
    cat "$SOURCE/backends/python/libraries/$1.py" - >watched.py <<'END'
import os, threading
def others_work():
    tasks = set(os.listdir("/proc/self/task")) - {str(threading.get_native_id())}
    return {task: int(open(f"/proc/self/task/{task}/schedstat").read().split()[0]) for task in tasks}
def plan(problem, plain=plan):
    call = plain(problem)
    def watched(x):
        before, result = others_work(), call(x)
        if any(task not in before or ns > before[task] for task, ns in others_work().items()):
            open("shared", "w").close()
        return result
    return watched
END
    for setting in 1 2,1; do
        rm -f shared
        OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=$setting exits 0 --size 4096 --batch 64 \
            --backend watched.py:force-threads=2 "${BRIEFLY[@]}"
        [ -e shared ] || fail "one thread did it all, with OMP_NUM_THREADS=$setting"
    done
}

test_scipy_is_not_capped_by_openmp() { uses_two_threads scipy; }
test_torch_is_not_capped_by_openmp() { uses_two_threads torch; }

exhaustive_torch_conforms() {
    need_python torch
    conforms torch
    has out '^ok +c2c single in 15 '
}

test_torch() {
    need_python torch
    runs_layouts_and_stages torch
    measure torch --size 16 --batch 2 --placement in,out
    every out '($1 == "in") == ($2 ~ /adapted/)' placement flags
}

exhaustive_jax_conforms() {
    need_python jax
    conforms jax --size 15,4x6x10
    has out '^ok +c2r double out 15 '
    has out '^ok +dct3 single out 4x6x10 '
}

test_jax() {
    need_python jax
    runs_layouts_and_stages jax
}

exhaustive_pyfftw_conforms() {
    need_python pyfftw
    conforms pyfftw --size 2x3 --precision single
    has out '^ok +c2c single in 2x3 '
    has out '^ok +dst3 single out 2x3 '
}

test_pyfftw() {
    need_python pyfftw
    measure pyfftw:force-threads=2 --size 16 --batch 3 --kind c2c,r2c --precision double --layout channels,overlap=50
    every out '$1 == "ok" && $2 !~ /adapted/' status flags
}

exhaustive_mlx_conforms() {
    need_python mlx
    conforms mlx --size 15,4x6x10
    has out '^ok +c2r single out 4x6x10 batch 3, roundtrip pinned 2 lanes'
}

test_mlx() {
    need_python mlx
    measure mlx --size 16,3x8x5:axes=1 --batch 3 --cache warm,cold
    every out '$1 == "ok" && $2 !~ /adapted/ && $3 > 0' status flags limit_gb_per_s
    measure mlx --size 16 --batch 3 --kind c2c,r2c --layout channels,overlap=50
    every out '$1 == "ok" && $2 !~ /adapted/' status flags
}

# on_a_gpu BACKEND MODULE
on_a_gpu() {
    need_backend cufft
    need_python "$2"
    fftcompare list "$1" >out
    ! grep -E 'has no CUDA|finds no NVIDIA GPU' out || skip "this $2 is for the host alone"
    conforms "$1" --size 16,4x6x10
    runs_layouts_and_stages "$1"
}

test_torch_cuda() { on_a_gpu torch-cuda torch; }
test_cupy() { on_a_gpu cupy cupy; }
test_jax_cuda() { on_a_gpu jax-cuda jax; }

run_tests "$@"
