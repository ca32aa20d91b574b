# shellcheck shell=bash disable=SC2016
# A new user's way from a tarball or a clone to a result. It builds twice and needs a git checkout,
# so `make check` leaves it to `.ci/run release`.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# as_user COMMANDS: without root, without this environment, and without working autotools.
as_user() {
    local drop=()
    [ "$EUID" != 0 ] || drop=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    "${drop[@]}" env -i HOME="$PWD" PATH="$SCRATCH/traps:/usr/bin:/bin" CUDA_VISIBLE_DEVICES= \
        bash -ec "$1"
}

prepare_user() {
    local tool
    mkdir "$SCRATCH/traps"
    for tool in aclocal{,-1.{16..18}} automake{,-1.{16..18}} auto{conf,header,reconf,m4te} m4; do
        printf '#!/bin/sh\necho %s >>"$HOME/autotools-ran"\nexit 1\n' "$tool" >"$SCRATCH/traps/$tool"
    done
    chmod -R a+rx "$SCRATCH/traps"
    chmod a+rx "$SCRATCH"
    [ "$EUID" != 0 ] || chown -R 65534:65534 .
}

# survives_a_move CONFIGURE-OPTIONS: for the source in ./source.
survives_a_move() {
    local status=0
    prepare_user
    as_user "cd source
        ./configure --quiet --prefix=\$HOME/prefix CFLAGS=-O0 --without-{vkfft,opencl,clfft} $1
        make -s -j$(nproc) install
        make -s uninstall"
    equal "$(find prefix ! -type d)" ""
    as_user 'make -s -C source install; rm -rf source; mv prefix "moved prefix"'
    [ ! -e autotools-ran ] || fail "the build ran $(cat autotools-ran)"

    as_user '"moved prefix/bin/fftcompare" --backend cufft,fftw --size 64,1024 --batch 1 \
        --output r.csv' 2>err || status=$?
    has err 'cufft.*unavailable'
    equal "$status" 1
    equal "$(cells r.csv backend size status | paste -sd' ')" "fftw|64|ok fftw|1024|ok"
    every r.csv '$1 > 0' time_us
    as_user '"moved prefix/bin/fftcompare" compare r.csv published' >out
    has out '8800'
    has out 'fftw'
    as_user '"moved prefix/bin/fftcompare" compare r.csv reference --brief' >out
    has out 'H100'
    as_user "cc -x c -o user - -pthread -lfftw3_threads -lfftw3 -lfftw3f" <"$SOURCE/tests/record/fftw-user.c"
    as_user '"moved prefix/bin/fftcompare" record --output w.csv -- sh -c "./user crowd; true"'
    has w.csv '^4,1,c2c,double,out,contiguous,141000,'
    as_user '"moved prefix/bin/fftcompare" --backend numpy --size 64 --batch 1 --output p.csv'
    equal "$(cells p.csv backend status)" 'numpy|ok'
}

# Leaves what `make dist` packs in ./source.
unpack_tarball() {
    MAKEFLAGS='' make -s -C "$BUILD" dist distdir=fftcompare-release-test
    mkdir source
    tar -xf "$BUILD/fftcompare-release-test.tar.gz" -C source --strip-components=1
    rm "$BUILD/fftcompare-release-test.tar.gz"
}

test_from_the_tarball() {
    unpack_tarball
    survives_a_move ""
}

test_from_a_clone() {
    git clone --quiet --no-hardlinks "$SOURCE" source
    # A checkout leaves the times in any order. This is the worst one.
    touch -d '1 hour ago' source/{configure,Makefile.in,aclocal.m4}
    survives_a_move --without-cuda
}

test_the_tarball_has_every_committed_file() {
    unpack_tarball
    git -C "$SOURCE" ls-files | grep -v '^\.' | sort >committed
    find source ! -type d -printf '%P\n' | sort >packed
    equal "$(comm -23 committed packed)" ""
}

run_tests "$@"
