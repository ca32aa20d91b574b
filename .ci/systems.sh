# shellcheck shell=bash disable=SC2016
# The stages for other processors, C libraries and operating systems. None has an optional library.

CORE_TESTS='$(unit_tests) tests/cli/naive.sh'
MACOS=aarch64-macos.13.0
FREEBSD=x86_64-freebsd
CROSS_FLAGS=(-O0 -g0 -fno-sanitize=all)

# As on a Mac, clang fuses multiplications with additions here. Emulating the judge's test is slow.
stage_aarch64() {
    export EMULATOR='qemu-aarch64 -L /usr/aarch64-linux-gnu'
    enter_build aarch64 --host=aarch64-linux-gnu CC='clang --target=aarch64-linux-gnu' \
        "${NO_LIBRARIES[@]}" &&
        make_check CFLAGS='-O1 -Werror' LOG_COMPILER="$EMULATOR" \
            TESTS='$(filter-out %/test-judge,$(unit_tests)) tests/cli/naive.sh'
}

enter_musl() {
    cd "$WORK/musl" 2>/dev/null || enter_build musl "${NO_LIBRARIES[@]}" CC=musl-gcc CFLAGS=-O1
}

# Its qsort is not stable, which shows in what is compared.
stage_musl() {
    enter_musl && make_check CFLAGS='-O1 -Werror' \
        TESTS="$CORE_TESTS $(echo tests/cli/{processes,compare,ranking,merge}.sh)"
}

# errors_of BUILD PLUGIN: those that it reports in double precision, where a poor oracle would show.
errors_of() {
    "$WORK/$1/fftcompare" --backend "$2" --size 509,512,16x24 --batch 2 --kind c2c,r2c,dct2 \
        --precision double --repeat 1 --max-time 0.001 --quiet |
        awk -v wanted='error_l2 error_max' -f "$CHECKOUT/tests/cells.awk" | tr '|' '\n'
}

# Both verify naive as it is with a wide long double, whose only error is its last rounding.
errors_agree() {
    cc -O1 -shared -fPIC -I"$CHECKOUT/core" "$CHECKOUT"/backends/{naive,plugin}.c -lm -o wide.so &&
        paste <(errors_of musl naive) <(errors_of posix ./wide.so) |
        awk '{ print } !($1 > 0 && $2 > 0.9 * $1 && $2 < 1.1 * $1) { bad = 1 } END { exit bad || NR != 18 }'
}

# What a Mac would run: clang, the POSIX layer, and a long double of 53 bits.
stage_posix() {
    local flags=-O1
    [ "$(uname -m)" != x86_64 ] || flags+=" -mlong-double-64 -include $CHECKOUT/.ci/narrow-long-double.h"
    enter_musl && attempt "make for musl" make -j"$JOBS" fftcompare backends/naive.so &&
        enter_build posix --with-system=posix "${NO_LIBRARIES[@]}" CC=clang CFLAGS="$flags" || return
    make_check CFLAGS="$flags -Werror" \
        TESTS="$CORE_TESTS $(echo tests/cli/{faults,interrupt,processes,wrong}.sh)"
    attempt "naive is the only backend" test "$(echo backends/*.so)" = backends/naive.so
    attempt "errors are within 10% of those with a wide long double" errors_agree
}

# A folder of programs that are no better than a Mac's: its own awk, and a sed without GNU's additions.
plain_tools() {
    local tool
    mkdir -p "$WORK/plain" && cd "$WORK/plain" || return
    for tool in basename cat chmod cmp cp cut date diff dirname env expr grep head ln ls make mkdir \
        mv printf rm rmdir sh sleep sort tail touch tr uname uniq wc; do
        ln -sf "$(type -P $tool)" .
    done
    ln -sf "$(command -v original-awk)" awk
    printf '#!/bin/sh\nexec %s --posix "$@"\n' "$(command -v sed)" >./sed && chmod +x sed
}

# Homebrew has these libraries. Their headers are Debian's here, so the plugins are only compiled.
brewed_backends_compile() {
    local file
    for file in "$CHECKOUT"/backends/{fftw{,_library,_plans,_wisdom},gsl,ffmpeg}.c; do
        "$ZIG" cc -target "$1" "${CROSS_FLAGS[@]}" -D_GNU_SOURCE -I"$CHECKOUT/core" -idirafter /usr/include \
            -idirafter "/usr/include/$(cc -print-multiarch)" -Wall -Werror -c "$file" -o brewed.o || return
    done
}

# cross_build TARGET WHAT-FILE-SAYS
cross_build() {
    local flags=${CROSS_FLAGS[*]} program
    PATH=$WORK/plain enter_build "$1" --host="${1%%.*}" "${NO_LIBRARIES[@]}" CFLAGS="$flags" \
        CC="$ZIG cc -target $1" AR="$ZIG ar" RANLIB="$ZIG ranlib" --disable-dependency-tracking &&
        attempt "make for $1" env PATH="$WORK/plain" make -j"$JOBS" CFLAGS="$flags -Werror" || return
    for program in fftcompare backends/naive.so backends/python/libworker.so; do
        attempt "$program is for $1" grep "$2" <(file "$program")
    done
    attempt "the usual backends compile for $1" brewed_backends_compile "$1"
}

stage_cross() {
    plain_tools || return
    cross_build "$MACOS" 'Mach-O 64-bit arm64'
    cross_build "$FREEBSD" 'ELF 64-bit .* x86-64'
}
