# shellcheck shell=bash
# How configure finds libraries, and what it says about those that it does not.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
unset CONDA_PREFIX

# Runs configure with every library left out, unless the arguments say otherwise. It works on a
# copy, since a source tree that is itself configured cannot be configured from elsewhere.
configure() {
    local without
    [ -z "${EMULATOR:-}" ] || skip "the compiler is for another machine"
    mkdir -p core
    cp -r "$SOURCE/configure" "$SOURCE/build-aux" .
    cp "$SOURCE/core/fftcompare_backend.h" core/
    chmod -R u+w .
    mapfile -t without < <(./configure --help | sed -n 's/^  --with-\([a-z0-9]*\)\[=PREFIX.*/--without-\1/p')
    ./configure --no-create CC="${CC:-cc}" "${without[@]}" "$@" >out 2>err
}

# As much of GSL as configure looks for, laid out as `dpkg -x` would.
unpack_library() {
    local compiler
    read -ra compiler <<<"${CC:-cc}"
    LIBRARIES=$PWD/usr/lib/$("${compiler[@]}" -print-multiarch 2>/dev/null || true)
    mkdir -p usr/include/gsl "$LIBRARIES"
    echo 'void *gsl_fft_complex_wavetable_alloc(int n);' >usr/include/gsl/gsl_fft_complex.h
    echo 'void *gsl_fft_complex_wavetable_alloc(int n) { return 0; }' >gsl.c
    "${compiler[@]}" -shared -fPIC gsl.c -o "$LIBRARIES/libgsl.so"
    cp "$LIBRARIES/libgsl.so" "$LIBRARIES/libgslcblas.so"
}

test_no_library_gives_naive_and_advice_for_the_rest() {
    mkdir backends
    touch backends/cufft.so
    configure
    equal "$(awk '$2 == "yes" && NF == 2 { print $1 }' out)" naive
    equal "$(cut -f1 backends/unbuilt.txt)" \
        "$(sed -n '/naive/d; s/^FC_BACKEND(\[\([a-z-]*\)\].*/\1/p' "$SOURCE/m4/backends.m4")"
    has backends/unbuilt.txt $'^cufft\t.*--without-cuda$'
    [ ! -e backends/cufft.so ] || fail "a plugin from an earlier configuration is still there"
}

test_a_library_that_is_not_found_names_its_package() {
    mkdir broken
    echo '#error' >broken/fftw3.h
    configure --with-fftw= CPPFLAGS="-I$PWD/broken"
    has backends/unbuilt.txt $'^fftw\tinstall libfftw3-dev and run ./configure again$'
    has out '^  fftw +no: install libfftw3-dev'
}

test_a_prefix_gets_an_rpath_and_stays_out_of_the_core() {
    unpack_library
    configure --with-gsl=usr
    has out '^  gsl +yes$'
    lacks backends/unbuilt.txt '^gsl'
    has config.log "^GSL_LIBS=.*-rpath,$LIBRARIES "
    lacks config.log '^(LIBS|LDFLAGS|CPPFLAGS)=.*(gsl|/work/usr)'
}

test_ducc_is_found_among_fetched_libraries_and_needs_a_compiler() {
    mkdir -p fetched/ducc/src/ducc0/fft backends
    touch fetched/ducc/src/ducc0/fft/fftnd_impl.h backends/ducc_so-ducc_calls.o
    configure --with-ducc= FETCHED_LIBRARIES=fetched CXX=false
    has backends/unbuilt.txt $'^ducc\tinstall a C\\+\\+17 compiler \\(g\\+\\+\\) and run'
    [ ! -e backends/ducc_so-ducc_calls.o ] || fail "an object from an earlier configuration is left"
}

test_ducc_gets_its_own_flags() {
    need_command c++
    mkdir -p fetched/ducc/src/ducc0/fft
    touch fetched/ducc/src/ducc0/fft/fftnd_impl.h
    unset CXXFLAGS
    configure --with-ducc= FETCHED_LIBRARIES=fetched
    has config.log "^CXXFLAGS='-O3 -ffast-math"
}

test_an_active_conda_environment_comes_before_the_system() {
    unpack_library
    mkdir broken
    echo '#error' >broken/mkl_dfti.h
    CONDA_PREFIX=$PWD/usr configure --with-gsl= --with-mkl= MKLROOT= CPPFLAGS="-I$PWD/broken"
    has config.log "^GSL_LIBS=.*-rpath,$LIBRARIES "
    has backends/unbuilt.txt $'^mkl\tinstall conda-forge\'s mkl-devel and run ./configure again$'
}

test_a_package_takes_only_the_libraries_that_it_is_given() {
    unpack_library
    CONDA_PREFIX=$PWD/usr configure --with-installer=wheel --with-gsl=
    has backends/unbuilt.txt $'^gsl\tinstall libgsl-dev and run pip install .* source, not a wheel$'
}

test_a_prefix_is_never_made_up_for_by_the_system() {
    unpack_library
    rm "$LIBRARIES/libgsl.so"
    if configure --with-gsl="$PWD/usr"; then fail "configure took a prefix without the library"; fi
    has err "error: --with-gsl=$PWD/usr: found no "
}

run_tests "$@"
