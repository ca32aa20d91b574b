# shellcheck shell=bash
# A Slurm cluster for one test: two nodes on loopback, with all their state in the test's folder.
# Node "one" is in partitions "left" and "all", and node "two" in "right" and "all".

# eventually COMMAND...: waits for it to succeed. The limit only keeps a failure from hanging.
eventually() {
    local tries
    for ((tries = 0; tries < 600; tries++)); do
        if "$@"; then return; fi
        sleep 0.1
    done
    fail "never true: $*"$'\n'"$(squeue; tail -n 15 "$CLUSTER"/*.log ./*/logs/*)"
}

write_slurm_conf() {
    local port=$((20000 + RANDOM % 10000))
    while [ -n "$(ss -Htan "sport >= $port and sport <= $((port + 2))")" ]; do port=$((port + 3)); done
    cat <<END
ClusterName=test
SlurmctldHost=localhost($ADDRESS)
SlurmctldPort=$port
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$CLUSTER/munge.socket,cred_expire=5
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
MpiDefault=none
MailProg=/bin/true
ReturnToService=2
StateSaveLocation=$CLUSTER/state
SlurmctldPidFile=$CLUSTER/slurmctld.pid
SlurmdPidFile=$CLUSTER/%n.pid
SlurmdSpoolDir=$CLUSTER/%n
TmpFS=$CLUSTER/%n
NodeName=one NodeHostname=localhost NodeAddr=$ADDRESS CPUs=1 Port=$((port + 1))
NodeName=two NodeHostname=localhost NodeAddr=$ADDRESS CPUs=1 Port=$((port + 2))
PartitionName=all Nodes=one,two Default=YES
PartitionName=left Nodes=one
PartitionName=right Nodes=two
END
}

daemon() {
    "${@:2}" >"$CLUSTER/$1.log" 2>&1 &
    DAEMONS=($! "${DAEMONS[@]}")
}

nodes_are_idle() { [ "$(sinfo --noheader --partition=all --format='%D %t' 2>&1)" = "2 idle" ]; }
queue_is_empty() { [ "$(squeue --noheader 2>&1)" = "" ]; }

stop_cluster() {
    local pid
    timeout 10 scancel --user=root || true
    for _ in {1..50}; do
        if queue_is_empty; then break; fi
        sleep 0.1
    done
    for pid in "${DAEMONS[@]}"; do
        kill "$pid" || true
        wait "$pid" || true
    done
}

start_cluster() {
    local tool node
    [ "$EUID" = 0 ] || skip "only root can start Slurm"
    PATH=$PATH:/usr/sbin
    for tool in slurmctld slurmd sbatch munged ss; do need_command "$tool"; done
    # The daemons listen where the host's name leads.
    ADDRESS=$(getent ahostsv4 "$HOSTNAME" | awk 'NR == 1 { print $1 }')
    [[ $ADDRESS == 127.* ]] || skip "this host's name is not a loopback address"
    unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}"
    CLUSTER=$SCRATCH/cluster DAEMONS=()
    export SLURM_CONF=$CLUSTER/slurm.conf
    mkdir -p "$CLUSTER"/{state,one,two}
    chmod a+x "$SCRATCH" "$CLUSTER" # munged insists that its socket can be reached
    write_slurm_conf >"$SLURM_CONF"
    (umask 077 && head -c 128 /dev/urandom >"$CLUSTER/munge.key")

    trap stop_cluster EXIT
    daemon munged munged --foreground --key-file="$CLUSTER/munge.key" \
        --socket="$CLUSTER/munge.socket" --pid-file="$CLUSTER/munged.pid" \
        --seed-file="$CLUSTER/munge.seed"
    eventually test -S "$CLUSTER/munge.socket"
    daemon slurmctld slurmctld -D
    for node in one two; do daemon "$node" slurmd -D -N "$node"; done
    eventually nodes_are_idle

    ss -Htlnp | grep -E "pid=($(IFS='|' && echo "${DAEMONS[*]}"))," >"$CLUSTER/listening"
    equal "$(awk '{ sub(/:[0-9]+$/, "", $4); print $4 }' "$CLUSTER/listening" | sort -u)" "$ADDRESS"
}
