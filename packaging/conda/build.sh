#!/bin/bash
set -eu
options=(--with-fftw="$PREFIX" --with-gsl="$PREFIX")
[ ! -e "$PREFIX/include/mkl_dfti.h" ] ||
    options+=(--with-mkl="$PREFIX" --with-cuda="$PREFIX/targets/x86_64-linux")

./configure --prefix="$PREFIX" --with-installer=conda --disable-dependency-tracking "${options[@]}"
make -j"$CPU_COUNT" install

# fftcompare takes the Python that this starts.
cat >"$PREFIX/bin/fftcompare-python" <<'END'
#!/bin/sh
exec "${0%/*}/python3" "$@"
END
chmod +x "$PREFIX/bin/fftcompare-python"

[ ! -e "$PREFIX/lib/fftcompare/mkl.so" ] ||
    printf "%s\tin fftcompare's environment, run conda install -c conda-forge %s\n" \
        mkl mkl=2025 \
        cufft 'cuda-version=13 cuda-cudart cuda-nvrtc libcufft' >"$PREFIX/lib/fftcompare/extras.txt"
