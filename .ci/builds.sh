# shellcheck shell=bash disable=SC2016
# The stages that build the project and run it.

# The checkout's files with their uncommitted changes, and none of its build products.
copy_source() {
    mkdir "$1" && (
        cd "$CHECKOUT" || exit
        {
            git ls-files --cached --others --exclude-standard
            printf '%s\n' configure Makefile.in aclocal.m4 build-aux/*
        } | sort -u | tar -c --ignore-failed-read -T -
    ) | tar -x --no-same-owner -C "$1"
}

enter_source() { cd "$WORK/source" || return; }

# enter_build NAME ARGUMENT...: configures out of the tree, in a folder that becomes the current one.
enter_build() {
    enter_source && mkdir -p "../$1" && cd "../$1" &&
        attempt "configure for $1" ../source/configure "${@:2}"
}

# The README's build, in its own source tree, with the fetched libraries but Debian's VkFFT. Several
# stages share it. Optimising ducc would take minutes.
enter_ordinary() {
    local fetched=(FETCHED_LIBRARIES="$FETCHED" --with-vkfft=/usr CXXFLAGS='-O0 -DDUCC0_NO_SIMD')
    [ -d "$FETCHED" ] || fetched=()
    [ -d "$WORK/ordinary" ] || copy_source "$WORK/ordinary"
    cd "$WORK/ordinary" || return
    [ -f Makefile ] || attempt configure ./configure "${fetched[@]}"
}

mapfile -t NO_LIBRARIES < <("$CHECKOUT/configure" --help |
    sed -n 's/^  --with-\([a-z0-9]*\)\[=PREFIX.*/--without-\1/p')

# A backend that configure missed would only have its tests skipped.
every_installed_library_is_found() {
    local excused=(-e '^rocfft' -e '^vkfft-hip' -e '^vkfft-vulkan') # these are stage_devices's
    excused+=(-e '^mkl-sycl') # its runtime takes 2.4 GB
    excused+=(-e '^heffte')   # nobody packages it
    [ -n "${MKLROOT:-}" ] || excused+=(-e '^mkl')
    [ -d "$FETCHED" ] || excused+=(-e '^ducc' -e '^pffft' -e '^cufftdx')
    [ -d "$FETCHED/ipp" ] || excused+=(-e '^ipp')
    [ -d /usr/local/cuda ] || excused+=(-e '^cufft' -e '^vkfft-cuda')
    ! grep -v "${excused[@]}" backends/unbuilt.txt && grep -q '^XLSXWRITER_LIBS = .*xlsx' Makefile
}

# So would one that finds no device. Only CUDA may lack one: OpenCL has PoCL. Those on
# ranks have no small 1D transform, and tests/cli/ranks.sh fails if they cannot be used.
every_built_backend_runs() {
    local plugin name
    for plugin in backends/*.so; do
        name=$(basename "$plugin" .so)
        case $name in
        cufft* | *-cuda | *-mpi | heffte) continue ;;
        clfft | *-opencl) name+=:platform=portable ;;
        esac
        attempt "$name runs" backend_runs "$name"
    done
}

backend_runs() {
    ./fftcompare --backend "$1" --size 32 --batch 1 --io resident --max-time 0.001 |
        awk -v wanted=status -f "$CHECKOUT/tests/cells.awk" | grep -x ok
}

stage_check() {
    [ ! -e "$CACHE/python/complete" ] || export PYTHON=$CACHE/python/bin/python3
    enter_ordinary || return
    attempt "every installed library is found" every_installed_library_is_found
    make_check
    cp "$LOG" make.log
    slowest_scripts
    every_built_backend_runs
    attempt "the optimised build has no warning" \
        awk '/:[0-9]+: warning: / { print; found = 1 } END { exit found }' make.log
}

# The plugins that the ordinary build lacks: those with the fetched VkFFT, and rocFFT.
stage_devices() {
    local script targets=(backends/{rocfft,vkfft-{opencl,hip,vulkan}}.so
        tests/stand-ins/{hip,rocfft}.so tests/backends/check-device tests/bench/bare-vkfft-vulkan)
    [ ! -d /usr/local/cuda ] || targets+=(backends/vkfft-cuda.so)
    enter_ordinary && attempt "make for the devices" make -j"$JOBS" fftcompare &&
        enter_build devices "${NO_LIBRARIES[@]}" --with-{opencl,cuda}= --with-{hip,vulkan,glslang} \
            --with-vkfft="$FETCHED/vkfft" --with-rocfft="$CACHE/rocfft/usr" \
            LDFLAGS=-Wl,--allow-shlib-undefined &&
        attempt "the plugins build" make -j"$JOBS" CFLAGS='-O0 -Wconversion -Werror' "${targets[@]}" &&
        cp ../ordinary/fftcompare . || return
    attempt "it is VkFFT 1.3" grep vkfft-1.3 <(./fftcompare list vkfft-opencl)
    attempt "vkfft-vulkan runs" backend_runs vkfft-vulkan
    for script in vkfft vulkan hip; do
        (BUILD=$PWD LOG=$LOG.$script script_tests "tests/backends/$script.sh") &
    done
    wait
}

# Tests crash workers and exhaust memory on purpose, and expect what a user would see. VkFFT takes
# longer to compile than all the rest. The Python is Debian's, so both ages get tested.
# The tests and sweeps that are left out spend their time in scripts and in others' libraries.
stage_sanitizers() {
    local left_out
    left_out=$(echo %/{configure,fetch,manual,submit,release/docs,python-libraries,host,reruns}.sh)
    export PYTHON=/usr/bin/python3
    export ASAN_OPTIONS=handle_segv=0:handle_sigbus=0:handle_sigfpe=0:allocator_may_return_null=1
    ASAN_OPTIONS+=:abort_on_error=1
    export UBSAN_OPTIONS=print_stacktrace=1:abort_on_error=1
    enter_build sanitizers --without-vkfft \
        CFLAGS='-g1 -O1 -fsanitize=address,undefined -fno-sanitize-recover=all' &&
        make_check EXHAUSTIVE= TESTS="\$(unit_tests) \$(filter-out $left_out,\$(script_tests))"
}

stage_distcheck() {
    enter_ordinary && attempt "make distcheck" make -j"$JOBS" distcheck \
        DISTCHECK_CONFIGURE_FLAGS="${NO_LIBRARIES[*]} CFLAGS=-O0" \
        TESTS='tests/cli/published.sh tests/release/manual.sh'
}

stage_release() {
    enter_ordinary && BUILD=$PWD script_tests tests/release/install.sh &&
        BUILD=$PWD FETCHED=$FETCHED script_tests tests/release/pip.sh
}

stage_slurm() {
    enter_ordinary &&
        attempt "make for Slurm" make -j"$JOBS" fftcompare backends/naive.so tests/plugins/ranked.so &&
        BUILD=$PWD script_tests tests/cluster/slurm.sh &&
        BUILD=$PWD script_tests tests/cluster/ranks.sh
}

stage_fuzz() {
    enter_source && mkdir -p ../fuzz && cd ../fuzz &&
        attempt "fuzzing the readers" ../source/tests/fuzz/run.sh 10
}
