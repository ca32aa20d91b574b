#!/bin/bash
# Makes one machine's measured results, with the fftcompare on the PATH:
#   measure.sh h100|h200|epyc [NAME...]
# It writes each NAME.csv, or all of them, into the current folder, and replaces no file.
set -eu

declare -A SWEEPS=(
    [default]=''
    [kinds]='--size 1024,16384 --total-points 2^22 --kind c2c,r2c,c2r
        --precision half,single,double --io resident'
    [2d]='--preset 2d'
    [3d]='--preset 3d'
    [awkward]='--size 1000,1009,2187,3125,4093,5040,15015,16381,65537,100000 --batch 16
        --io resident'
    [layouts]='--size 1024,16384 --total-points 2^22 --layout channels,planar,overlap=50
        --io resident'
    [streaming]='--preset streaming'
    [power]='--size 1024,4096,16384 --total-points 2^25 --input-type int8 --work power
        --io resident'
    [convolve]='--size 1024,4096,16384 --total-points 2^25 --work convolve --io resident'
    [python]='--size 1024:batch=1,65536:batch=64 --io resident'
    [rate]='--size 4096 --kind r2c --batch 4,16,64,256 --io roundtrip --lanes 1,3 --rate 2G'
    [large]='--size 2^19..2^22 --batch 1'
    [water]=''
)

# Each line below is NAME, the backends and any further arguments. NAME is a sweep's name, perhaps
# followed by a dash and a word. No two files of a machine have a row of the same case and backend.
h100() {
    local rivals=vkfft-cuda,fftw:threads=all fused=cufft,cufft:fuse=callbacks,cufftdx
    cat <<END
default cufft,fftw
streaming cufft,fftw
3d cufft,fftw
default-rivals $rivals,clfft --no-energy
streaming-rivals fftw:threads=all
3d-rivals $rivals --no-energy
kinds cufft,$rivals --no-energy
2d cufft,$rivals --no-energy
awkward cufft,$rivals --no-energy
layouts cufft,$rivals --no-energy
power $fused --no-energy
convolve $fused --no-energy
python torch-cuda,cupy,jax-cuda,numpy,scipy:threads=all --no-energy
rate cufft,fftw --no-energy
END
}

h200() {
    echo default cufft
    printf '%s cufft --no-energy\n' kinds 2d 3d awkward
}

epyc() {
    local libraries=fftw,fftw:threads=all,mkl,mkl:threads=all,ipp,ducc
    echo "default $libraries,kissfft,gsl,ffmpeg"
    printf "%s $libraries\n" kinds 2d 3d awkward
    echo large fftw,fftw:planner=estimate
    echo water fftw,mkl,ducc
}

refuse() {
    echo "measure.sh: $1" >&2
    exit 2
}

[[ ${1:-} =~ ^(h100|h200|epyc)$ ]] || refuse "name a machine: h100, h200 or epyc"
machine=$1
shift
mapfile -t names < <("$machine" | cut -d' ' -f1)
for name; do
    [[ " ${names[*]} " == *" $name "* ]] || refuse "$machine has no '$name'; it has: ${names[*]}"
done
[ $# -gt 0 ] || set -- "${names[@]}"

for name; do
    line=$("$machine" | sed -n "s/^$name //p")
    read -ra arguments <<<"$line ${SWEEPS[${name%%-*}]//$'\n'/ }"
    [ "$name" != water ] || arguments+=(--problems "$(dirname "$0")/water.txt")
    echo "fftcompare --backend ${arguments[*]} --output $name.csv" >&2
    fftcompare --backend "${arguments[@]}" --output "$name.csv"
done
