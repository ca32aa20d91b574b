# shellcheck shell=bash
# Shared by the tests that start MPI ranks. They keep to loopback, on few cores, and may be root's.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_mpi_yield_when_idle=1
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
export HYDRA_IFACE=lo UCX_TLS=self,sm FI_PROVIDER=shm
unset SLURM_JOB_ID

# shellcheck disable=SC2034
RANKED=$BUILD/tests/plugins/ranked.so BRIEFLY=(--precision double --max-time 0.001 --repeat 1)

need_mpi() { [ -e "$RANKED" ] || skip "there is no MPI"; }

# Launchers listen on every address, so where it may, the script goes on in a network of its own.
# Host names are not resolved there without a second address.
keep_to_own_network() {
    [ -z "${OWN_NETWORK:-}" ] && unshare --net ip link set lo up 2>/dev/null || return 0
    OWN_NETWORK=yes exec unshare --net bash -c \
        'ip link set lo up && ip address add 127.0.0.2/8 dev lo && exec bash "$@"' bash "$0" "$@"
}

# soon COMMAND...: waits for it to succeed. The limit only keeps a failure from hanging.
soon() {
    local tries
    for ((tries = 0; tries < 600; tries++)); do
        if "$@"; then return; fi
        sleep 0.05
    done
    fail "never true: $*"
}

# Of those in the file `trace`. One that nobody has waited for yet has ended.
no_rank_lives() {
    ! ps -o stat= -p "$(awk '{ print $2 }' trace | paste -sd,)" | grep -v Z
}

# ranks_end_after SIGNAL ARGUMENT...: signals a run while its second rank hangs.
ranks_end_after() {
    local supervisor
    rm -f trace
    "${PROGRAM[@]}" --backend "$RANKED:fault=hang:trace=$PWD/trace" --size 8x6 "${BRIEFLY[@]}" \
        "${@:2}" >out 2>err &
    supervisor=$!
    soon grep -qs hanging trace
    ! no_rank_lives || fail "the ranks cannot be seen"
    kill "-$1" "$supervisor"
    wait "$supervisor" || true
    if [ "$1" = KILL ]; then soon no_rank_lives; else no_rank_lives; fi
}

# two_hosts: makes two network namespaces with a link between them, which are removed on exit. HERE
# then runs a command in the first, and LAUNCHER has Open MPI deal ranks to both.
two_hosts() {
    local space host=1
    SPACES=("fftcompare-$BASHPID-1" "fftcompare-$BASHPID-2")
    trap 'ip netns del "${SPACES[0]}" || true; ip netns del "${SPACES[1]}" || true' EXIT
    ip netns add "${SPACES[0]}" && ip netns add "${SPACES[1]}" &&
        ip -n "${SPACES[0]}" link add wire type veth peer name wire netns "${SPACES[1]}" || return
    for space in "${SPACES[@]}"; do
        ip -n "$space" address add "10.77.0.$((host++))/24" dev wire
        ip -n "$space" link set wire up
        ip -n "$space" link set lo up
    done
    # It stands in for ssh. Each daemon needs a host name of its own.
    cat >remote-shell <<END
#!/bin/sh
shift
exec ip netns exec ${SPACES[1]} unshare --uts sh -c "hostname other; \$*"
END
    chmod +x remote-shell
    export OMPI_MCA_btl=self,vader,tcp OMPI_MCA_btl_tcp_if_include=wire OMPI_MCA_oob_tcp_if_include=wire
    # shellcheck disable=SC2034
    HERE=(ip netns exec "${SPACES[0]}")
    LAUNCHER="mpiexec.openmpi --mca plm_rsh_agent $PWD/remote-shell --bind-to none --map-by node"
    LAUNCHER+=" --host 10.77.0.1:2,10.77.0.2:2 -n %n"
}

# shape_link RATE
shape_link() {
    local space
    for space in "${SPACES[@]}"; do
        ip netns exec "$space" tc qdisc add dev wire root tbf rate "$1" burst 16kb limit 4mb || return
    done
}
