# shellcheck shell=bash disable=SC2016
# Ranks on two hosts, under Slurm, and on each MPI that is installed. It makes network namespaces and
# starts daemons, so `make check` leaves it to `.ci/run slurm`.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/cluster/daemons.sh
. "$(dirname "$0")/daemons.sh"
# shellcheck source=tests/cluster/mpi.sh
. "$(dirname "$0")/mpi.sh"
keep_to_own_network "$@"

on_two_hosts() {
    need_mpi
    need_command mpiexec.openmpi
    two_hosts || skip "network namespaces cannot be made"
    PROGRAM=("${HERE[@]}" "${PROGRAM[@]}")
}

test_two_hosts_share_a_transform() {
    on_two_hosts
    exits 1 --backend "$RANKED,$RANKED:fault=bin,$RANKED:fault=segv" --ranks 3 --size 8x6 \
        --launcher "$LAUNCHER" "${BRIEFLY[@]}"
    equal "$(cells out status nodes | paste -sd' ')" "ok|2 wrong|2 crashed|2"
    has out 'rank 1: in execute: killed by signal 11'
    ranks_end_after KILL --ranks 2 --launcher "$LAUNCHER"
}

# The second host's ranks take the last of the launcher's words.
test_one_host_has_too_little_memory() {
    on_two_hosts
    printf '#!/bin/sh\n[ "$(hostname)" != other ] || ulimit -d 400000\nexec "$@"\n' >limited
    chmod +x limited
    exits 0 --backend "$RANKED" --ranks 2 --size 8192x4096,8x6 --launcher "$LAUNCHER $PWD/limited" \
        "${BRIEFLY[@]}"
    equal "$(column out status)" "no-memory ok"
    has out 'rank 1: in allocate: cannot allocate'
}

# skeleton_for MPI: builds mine.so as its first lines say, with one of Debian's MPIs.
skeleton_for() {
    need_command "mpicc.$1"
    "mpicc.$1" -O2 -shared -fPIC -I"$SOURCE/core" -DFC_MPIEXEC="\"mpiexec.$1\"" \
        "$SOURCE/backends/skeleton-mpi.c" -o mine.so -lm
}

test_the_skeleton_passes_on_open_mpi() {
    skeleton_for openmpi
    exits 0 check ./mine.so
    has out '^4 passed, 0 failed, 4 declined'
}

# Its ranks spin without yielding, which takes long on a busy machine.
test_the_skeleton_runs_on_mpich_and_not_with_another_launcher() {
    skeleton_for mpich
    exits 0 --backend ./mine.so --ranks 2 --size 8x6 "${BRIEFLY[@]}"
    every out '$1 == "ok" && $2 ~ /^MPICH Version: [0-9]/' status driver
    need_command mpiexec.openmpi
    exits 1 --backend ./mine.so --ranks 2 --size 8x6 --launcher 'mpiexec.openmpi --oversubscribe -n %n'
    has out 'MPI sees 1 of 2 ranks; the launcher must be one for MPICH'
}

# This Slurm starts no MPI unless it is told which, and the entries' steps overlap.
test_srun_starts_the_ranks_in_a_job() {
    local job
    need_mpi
    start_cluster
    srun --mpi=list 2>&1 | grep -q pmix || skip "this Slurm has no PMIx"
    export OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo
    job=$(salloc --no-shell --ntasks=2 2>&1 | sed -n 's/.*Granted job allocation //p')
    export SLURM_JOB_ID=$job
    exits 1 --backend "$RANKED" --ranks 1,2,3 --size 8x6 "${BRIEFLY[@]}"
    equal "$(cells out status nodes | paste -sd' ')" "ok|1 ok|2 failed|"
    has out "the launcher 'srun' started no ranks.*More processors requested"
    ranks_end_after KILL --ranks 2
}

run_tests "$@"
