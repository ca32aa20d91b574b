#!/bin/bash
# Makes one machine's measured results, with the fftcompare on the PATH:
#   measure.sh h100|h200|xeon [NAME...]
# It writes each NAME.csv, or all of them, into the current folder, and replaces no file.
set -eu

# At four lengths, these depart from the default sweep's single-precision c2c out of place.
KINDS=({1024,4096,16384,65536}:{kind={r2c,c2r},{precision=double,placement=in}{,:kind=r2c},precision=half})

declare -A SWEEPS=(
    [default]=''
    [kinds]="--size $(IFS=, && echo "${KINDS[*]}") --batch 64 --io resident"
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
    [ranks]='--size 128x128x128'
    [large]='--size 2^19..2^22 --batch 1'
    [water]=''
)

# Machines share each sweep whole, since one that lacks most of its cases is ranked last.
#
# Each line below is a sweep's name, the backends and any further arguments. No two files of a
# machine have a row of the same case and backend.
h200() {
    local rivals='cufft,vkfft-cuda,fftw --no-energy'
    cat <<END
default cufft,vkfft-cuda,vkfft-vulkan,clfft,fftw
kinds $rivals
2d $rivals
3d $rivals
power cufft,cufft:fuse=callbacks,cufftdx --no-energy
python torch-cuda,cupy,jax-cuda,numpy,scipy --no-energy
ranks fftw-mpi --ranks 1..16
END
}

h100() {
    h200
    cat <<END
awkward cufft,vkfft-cuda,fftw --no-energy
layouts cufft,vkfft-cuda,fftw --no-energy
convolve cufft,cufft:fuse=callbacks,cufftdx --no-energy
rate cufft,fftw --no-energy
streaming cufft,fftw --no-energy
END
}

xeon() {
    local libraries=fftw,fftw:threads=all,mkl,mkl:threads=all,ipp,ducc
    cat <<END
default $libraries,pffft,kissfft,gsl,ffmpeg
kinds $libraries
2d $libraries
3d $libraries
awkward $libraries
ranks fftw-mpi,mkl-mpi --ranks 1..2
large fftw,fftw:planner=estimate
water fftw,mkl,ducc
END
}

refuse() {
    echo "measure.sh: $1" >&2
    exit 2
}

[[ ${1:-} =~ ^(h100|h200|xeon)$ ]] || refuse "name a machine: h100, h200 or xeon"
machine=$1
shift
mapfile -t names < <("$machine" | cut -d' ' -f1)
for name; do
    [[ " ${names[*]} " == *" $name "* ]] || refuse "$machine has no '$name'; it has: ${names[*]}"
done
[ $# -gt 0 ] || set -- "${names[@]}"

for name; do
    line=$("$machine" | sed -n "s/^$name //p")
    read -ra arguments <<<"$line ${SWEEPS[$name]//$'\n'/ }"
    [ "$name" != water ] || arguments+=(--problems "$(dirname "$0")/water.txt")
    echo "fftcompare --backend ${arguments[*]} --output $name.csv" >&2
    fftcompare --backend "${arguments[@]}" --output "$name.csv"
done
