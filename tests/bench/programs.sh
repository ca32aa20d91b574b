#!/bin/bash
# What `advise -- COMMAND` says of real programs, against what they then do. Each runs on one thread.
# A speed-up is the median ratio of CPU times, over pairs of runs that alternate. It needs Debian's
# quantum-espresso, quantum-espresso-data, octave, gromacs, lammps, lammps-examples, python3-scipy
# and linux-perf, and leaves out what is absent.
#   BUILD=build [PAIRS=7] tests/bench/programs.sh [espresso|octave|gromacs|lammps|scipy...]
set -eu -o pipefail
export LC_ALL=C OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 GMX_MAXBACKUP=-1
export OMPI_MCA_ess_singleton_isolated=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self
export OMPI_MCA_oob_tcp_if_include=lo
here=$(realpath "$(dirname "$0")")
PATH=$(realpath "${BUILD:-.}"):$PATH
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# Each of these prepares a program and sets `command`, or fails.

espresso() {
    command -v pw.x >/dev/null || return
    cat >silicon.in <<END
&control
 calculation='scf', pseudo_dir='/usr/share/espresso/pseudo', outdir='./qe'
/
&system
 ibrav=2, celldm(1)=10.2, nat=2, ntyp=1, ecutwfc=120
/
&electrons
/
ATOMIC_SPECIES
Si 28.086 Si.pz-vbc.UPF
ATOMIC_POSITIONS alat
Si 0 0 0
Si 0.25 0.25 0.25
K_POINTS automatic
4 4 4 1 1 1
END
    command=(pw.x -in silicon.in)
}

octave() {
    command -v octave-cli >/dev/null || return
    echo "fftw('threads', 1); for n = [3000 4800 6000 7200 9000 12000]
        x = rand(n, 1) + 1i; for k = 1:2000, y = abs(sum(fft(x))); end; end" >sizes.m
    command=(octave-cli sizes.m)
}

gromacs() {
    command -v gmx >/dev/null || return
    printf '#include "oplsaa.ff/forcefield.itp"\n#include "oplsaa.ff/spce.itp"\n' >water.top
    printf '[ system ]\nwater\n[ molecules ]\n' >>water.top
    printf 'nsteps = 400\ndt = 0.001\ncoulombtype = PME\n' >water.mdp
    gmx solvate -cs spc216.gro -box 4 -o water.gro -p water.top >log 2>&1
    gmx grompp -f water.mdp -c water.gro -p water.top -o water.tpr >log 2>&1
    command=(gmx mdrun -nt 1 -notunepme -s water.tpr)
}

lammps() {
    cp /usr/share/lammps/examples/peptide/data.peptide . 2>/dev/null || return
    sed -E 's/^run.*/run 150/; s/^(kspace_style.*pppm).*/\1 1e-6/' \
        /usr/share/lammps/examples/peptide/in.peptide >in.peptide
    command=(lmp -in in.peptide)
}

scipy() {
    command=("${PYTHON:-/usr/bin/python3}" "$here/filtering.py")
    "${command[0]}" -c 'import scipy' 2>/dev/null
}

# The share by the program's own timers if it has them, or else by a profile of the same run.
shares() {
    local profile=(perf record -q -e cpu-clock -o profile --) true
    local recorded=("${command[@]}")
    [ "$1" != scipy ] || recorded=("${command[0]}" -m cProfile "${command[1]}")
    [[ $1 = octave || $1 = lammps ]] && "${profile[@]}" true 2>/dev/null || profile=()
    "${profile[@]}" fftcompare record --output recorded.csv -- "${recorded[@]}" >log 2>&1
    case $1 in
    espresso) true=$(awk '$1 ~ /^fft[sw]?$/ { sum += $5 } $1 == "PWSCF" { all = $5 + 0 }
        END { printf "%.0f%% by its timers", 100 * sum / all }' log) ;;
    gromacs) true=$(awk '/^ PME 3D-FFT/ { printf "%.0f%% by its timers", $NF }' md.log) ;;
    scipy) true=$(awk '/function calls/ { all = $(NF - 1) } /built-in.*(pocket|ducc)fft/ { sum += $2 }
        END { printf "%.0f%% by a profile", 100 * sum / all }' log) ;;
    *) true=$(perf report -i profile --stdio --sort dso 2>/dev/null |
        awk '/libfftw3/ { sum += $1 } END { printf "%.0f%% by a profile", sum }') ||
        true='unknown without perf' ;;
    esac
    echo "  share: $(grep -Eo '[0-9]+% of the run' log) recorded, $true"
}

cpu_seconds() {
    local TIMEFORMAT='%U %S'
    { time bash -c "$1" >log 2>&1; } 2>&1 | awk '{ print $1 + $2 }'
}

speedup_of() {
    local pair
    for ((pair = 0; pair < ${PAIRS:-7}; pair++)); do
        echo "$(cpu_seconds "${command[*]}") $(cpu_seconds "$1")"
    done | awk '{ print $1 / $2 }' | sort -n |
        awk '{ all[NR] = $1 } END { printf "%.2f (%.2f to %.2f)", all[int((NR + 1) / 2)], all[1], all[NR] }'
}

choices() {
    local start=$SECONDS line choice predicted advised
    fftcompare advise --quiet -- "${command[@]}" 2>log | sed -n '/^Advice$/,$p' |
        sed ':a; /\\$/ { N; s/\\\n//; ba }' >advice || true
    echo "  advise took $((SECONDS - start)) s under a load of $(uptime | sed 's/.*: //; s/,.*//')"
    [ -s advice ] || cat log
    while read -r line; do
        choice=preload advised='not advised'
        [[ $line != fftcompare* ]] || choice=apply
        predicted=$(sed -En "s/.*no rebuild +$choice .* ([0-9.]+)x +(.*)/\1 (\2)/p" advice)
        [[ $(tail -n 1 advice) != *"$line" ]] || advised=advised
        echo "  $choice, $advised: predicted $predicted, real $(speedup_of "$line" </dev/null)"
    done < <(grep -E '^ +(fftcompare apply|env) ' advice)
}

[ $# -gt 0 ] || set -- espresso octave gromacs lammps scipy
for program; do
    mkdir "$folder/$program"
    cd "$folder/$program"
    echo "$program"
    "$program" || { echo "  not here: left out" && continue; }
    shares "$program"
    choices
done
echo 'targets: shares within 10 points, predictions within 10%, nothing advised under 0.97,'
echo 'and ESPRESSO 1.2 under apply'
