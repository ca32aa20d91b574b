# shellcheck shell=bash
# What the other stages need from outside.

install_packages() (
    local packages policy=/usr/sbin/policy-rc.d
    mapfile -t packages < <(cat "$CHECKOUT/packages.txt" "$CHECKOUT/.ci/packages.txt")
    # Debian would start Slurm and munge as services. The tests start their own, on loopback.
    if [ ! -e "$policy" ]; then
        trap 'rm -f "$policy"' EXIT
        printf '#!/bin/sh\nexit 101\n' >"$policy" && chmod +x "$policy" || exit
    fi
    export DEBIAN_FRONTEND=noninteractive
    apt-get update -qq && apt-get install -y -qq --no-install-recommends "${packages[@]}"
)

# Debian 13 has rocFFT, which is unpacked to link against but cannot run here, and in WebRTC's source
# a copy of the original PFFFT.
install_from_debian_13() (
    local mirror package apt=(apt-get -qq -o Dir::Etc::SourceParts=- -o Dir::Cache=
        -o Dir::Etc::SourceList="$WORK/13.list" -o Dir::State::Lists="$WORK/13")
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
    rm -rf "$CACHE/rocfft" && mkdir -p "$CACHE" "$WORK/13/partial" && cd "$WORK/13" &&
        printf '%s %s trixie main\n' deb "$mirror" deb-src "$mirror" >"$WORK/13.list" &&
        "${apt[@]}" update && "${apt[@]}" download librocfft0 librocfft-dev &&
        "${apt[@]}" source --download-only webrtc-audio-processing || exit
    for package in *.deb; do dpkg -x "$package" "$CACHE/rocfft" || exit; done
    tar -xf webrtc*.orig.tar.* -C "$FETCHED" --no-same-owner --strip-components 3 \
        --wildcards '*/third_party/pffft/*'
)

# A compiler with the headers of macOS and FreeBSD. Its first link for each builds a runtime, which is
# done here while the rest waits for the network.
install_zig() {
    local target
    rm -rf "$CACHE/zig"
    python3 -m pip install -q --no-compile --no-deps --target "$CACHE/zig" ziglang==0.17.1 || return
    echo 'int main(void) { return 0; }' >empty.c
    for target in "$MACOS" "$FREEBSD"; do
        "$ZIG" cc -target "$target" "${CROSS_FLAGS[@]}" empty.c -o empty || return
    done
}

install_mkl() {
    rm -rf "$CACHE/mkl"
    micromamba create -y -p "$CACHE/mkl" -c conda-forge mkl-devel && touch "$CACHE/mkl/complete"
}

# Debian has no JAX or MLX, and only an old NumPy, SciPy and PyTorch.
install_python() {
    rm -rf "$CACHE/python"
    micromamba create -y --no-pyc -p "$CACHE/python" -c conda-forge python=3.12 numpy scipy \
        pytorch-cpu mlx pyfftw jax 'jaxlib=*=cpu*' && touch "$CACHE/python/complete"
}

install_from_conda_forge() {
    if [ -n "${MKLROOT:-}" ]; then
        attempt "oneMKL in $MKLROOT" test -f "$MKLROOT/include/mkl_dfti.h"
    elif command -v micromamba >/dev/null && [ "$(uname -m)" = x86_64 ]; then
        attempt oneMKL install_mkl
    else
        record SKIP "oneMKL: it needs x86-64, and micromamba or MKLROOT"
    fi
    if command -v micromamba >/dev/null; then
        attempt "the Python libraries" install_python
    else
        record SKIP "PyTorch and JAX: they need micromamba"
    fi
}

stage_install() {
    LOG=$WORK/conda-forge.log install_from_conda_forge &
    attempt packages install_packages
    LOG=$WORK/zig.log attempt zig install_zig &
    rm -rf "$FETCHED"
    attempt "the libraries that Debian lacks" "$CHECKOUT/tools/fetch-libraries" "$FETCHED"
    attempt "rocFFT and PFFFT" install_from_debian_13
    wait
}
