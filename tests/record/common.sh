# shellcheck shell=bash disable=SC2046
# Shared by the tests of recorded programs.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

HERE=$SOURCE/tests/record

# build_on_fftw SOURCE OUTPUT FLAG...
build_on_fftw() {
    need_backend fftw
    $CC "$HERE/$1" -o "${@:2}" -pthread $(configured FFTW_CPPFLAGS) $(configured FFTW_LIBS)
}

# build_user OUTPUT FLAG...
build_user() { build_on_fftw fftw-user.c "$@"; }

# build_with_stand_in [FLAG...]: ./user, on a library that is linked with the flags.
build_with_stand_in() {
    $CC "$HERE/fftw-stand-in.c" -o libstandin.so -shared -fPIC "$@"
    $CC "$HERE/stand-in-user.c" -o user -fPIC -pthread ./libstandin.so
}

# holds ROW...: w.csv has these problems and calls and no others, in any order.
holds() {
    equal "$(sed '1d; /^#/d' w.csv | cut -d, -f1-7 | sort)" "$(printf '%s\n' "$@" | sort)"
}

# rows COLUMN...: as `cells`, of w.csv.
rows() {
    sed '/^#/d' w.csv >"$SCRATCH/rows"
    cells "$SCRATCH/rows" "$@"
}

# fact KEY: what w.csv says of the run.
fact() { sed -En "s/^# program:.* $1=([^ ]*).*/\1/p" w.csv; }
