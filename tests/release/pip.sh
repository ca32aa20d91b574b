# shellcheck shell=bash
# `pip install` from a git URL. It builds the program and needs the package index, so `make check`
# leaves it to `.ci/run release`.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

test_pip_installs_from_a_git_url() {
    local without
    [ "$(uname -m)" = x86_64 ] || skip "the extras are for x86-64"
    without=$("$SOURCE/configure" --help |
        sed -n '/with-\(fftw\|mkl\|ipp\)\[/d; s/^  --with-\([a-z0-9]*\)\[=PREFIX.*/--without-\1/p')
    /usr/bin/python3 -m venv --without-pip --system-site-packages "an environment"
    pip() { "an environment/bin/python" -m pip --quiet "$@"; }
    find "an environment" ! -type d | sort >before
    unset MKLROOT IPPROOT CONDA_PREFIX
    CFLAGS=-O0 pip install "git+file://$SOURCE" --config-settings "configure=$without"
    PROGRAM=(env PATH=/usr/bin:/bin "$PWD/an environment/bin/fftcompare")

    exits 0 --backend fftw,numpy --size 64 --batch 1 --repeat 1 --output run.csv
    equal "$(cells run.csv backend status | paste -sd' ')" "fftw|ok numpy|ok"
    echo 'import absent' >mine.py
    exits 1 --backend ./mine.py,gsl,mkl --dry-run
    has err "$PWD/an environment/bin/python[0-9.]* has no module 'absent'"
    has err 'gsl is unavailable: it was not built; run pip install '
    has err "mkl is unavailable: .*libmkl_rt.* pip install 'mkl>="
    readelf -d "an environment"/lib/fftcompare/*.so >links
    lacks links "PATH.*[[:]${TMPDIR:-/tmp}/"

    exits 0 advise --repeat 1 --max-time 0.01 -- "$PWD/an environment/bin/python" -c \
        'import numpy; [numpy.fft.fft(numpy.ones(4096)) for _ in range(500)]'
    has out 'fftw'

    # These are the files of IPP's wheel, which has no links.
    if [ -d "${FETCHED:-}/ipp" ]; then
        ln -s "$FETCHED"/ipp/lib/*.so.12 "an environment/lib"
        exits 0 --backend ipp --size 64,8x8 --batch 1 --repeat 1 --output ipp.csv
        equal "$(column ipp.csv status)" "ok ok"
        rm "an environment"/lib/libipp*
    fi
    pip uninstall --yes fftcompare
    diff before <(find "an environment" ! -type d | sort)
}

test_the_conda_recipe_has_this_version() {
    equal "$(sed -n 's/^  version: //p' "$SOURCE/packaging/conda/recipe.yaml")" \
        "$("$SOURCE/configure" --version | awk 'NR == 1 { print $NF }')"
}

run_tests "$@"
