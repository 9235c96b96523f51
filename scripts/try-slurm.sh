#!/usr/bin/env bash
# Runs a command beside a Slurm cluster whose nodes are all this machine, and then ends the
# cluster. It listens on loopback only, and keeps all its files in a temporary folder.
#
#   scripts/try-slurm.sh build/bin/quadrat run grid.yaml --profile slurm
#   scripts/try-slurm.sh bash
#
# SLURM_NODE_COUNT sets the number of nodes, and SLURM_NODE_CPUS and SLURM_NODE_MB the size that each
# claims to have. SLURM_MIN_JOB_AGE is the seconds for which Slurm remembers a job.
set -euo pipefail

fail() {
  echo "try-slurm: $*" >&2
  exit 1
}

(($# > 0)) || fail "give a command to run, such as: $0 bash"
PATH=$PATH:/usr/sbin
for program in munged slurmctld slurmd sbatch; do
  command -v $program >/dev/null ||
    fail "$program is missing; install slurmctld, slurmd, slurm-client and munge"
done

# Ranks on several nodes talk over TCP and would listen on every interface. So such a cluster gets a
# network of its own, which has loopback alone. Names resolve only if that has a second address.
nodes=${SLURM_NODE_COUNT:-1}
if ((nodes > 1)) && [[ -z ${QUADRAT_OWN_NETWORK:-} ]]; then
  unshare --net --uts true 2>/dev/null || fail "several nodes need a network namespace; run this as root"
  QUADRAT_OWN_NETWORK=1 exec unshare --net --uts sh -c \
    'hostname localhost && ip link set lo up && ip address add 127.0.0.2/8 dev lo && exec "$@"' sh "$0" "$@"
fi

# Slurm binds to the address of the host's name. Where that is no loopback address, the cluster
# gets a name of its own.
if [[ $(getent ahostsv4 "$(hostname)" | head -n 1) != 127.0.0.1\ * ]]; then
  if [[ $(hostname) == localhost ]] || ! unshare --uts true 2>/dev/null; then
    fail "the host's name must resolve to 127.0.0.1; add it to /etc/hosts, or run this as root"
  fi
  exec unshare --uts sh -c 'hostname localhost && exec "$@"' sh "$0" "$@"
fi

folder=$(mktemp -d /tmp/quadrat-slurm.XXXXXX)
chmod 755 "$folder"
daemons=()
end_cluster() {
  if ((${#daemons[@]} >= 3)); then timeout 5 scancel --me 2>/dev/null || true; fi
  if ((${#daemons[@]} > 0)); then kill "${daemons[@]}" 2>/dev/null || true; fi
  wait
  rm -rf "$folder"
}
trap end_cluster EXIT

free_port() {
  python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

host=$(hostname -s)
export SLURM_CONF=$folder/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=quadrat
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort=$(free_port)
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$folder/munge.sock
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool-%n
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd-%n.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd-%n.log
TmpFS=$folder/spool-%n
MailProg=/bin/true
# Neither systemd nor cgroups are needed.
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
# There is no accounting, so Snakemake learns from squeue how a job has ended.
MinJobAge=${SLURM_MIN_JOB_AGE:-600}
ReturnToService=2
$(for node in $(seq "$nodes"); do
  echo "NodeName=node$node NodeHostname=$host NodeAddr=127.0.0.1 Port=$(free_port)" \
    "CPUs=${SLURM_NODE_CPUS:-8} RealMemory=${SLURM_NODE_MB:-16000}"
done)
PartitionName=all Nodes=ALL Default=YES State=UP
END
mkdir "$folder/state" "$folder/bin"
# Snakemake clears SLURM_CONF inside a job, and srun would then look for the machine's own cluster.
printf '#!/bin/sh\nSLURM_CONF=%s exec %s "$@"\n' "$SLURM_CONF" "$(command -v srun)" >"$folder/bin/srun"
chmod +x "$folder/bin/srun"
PATH=$folder/bin:$PATH
(umask 077 && head -c 128 /dev/urandom >"$folder/munge.key")

wait_for() {
  for _ in {1..150}; do
    "$@" 2>/dev/null && return
    sleep 0.2
  done
  tail -n 5 "$folder"/*.log >&2
  fail "the cluster did not start"
}
is_idle() { [[ $(sinfo --noheader --format=%t) == idle ]]; }

munged --foreground --force --key-file="$folder/munge.key" --socket="$folder/munge.sock" \
  --pid-file="$folder/munged.pid" --seed-file="$folder/munged.seed" 2>"$folder/munged.log" &
daemons+=($!)
wait_for test -S "$folder/munge.sock"
slurmctld -D >/dev/null 2>&1 &
daemons+=($!)
for node in $(seq "$nodes"); do
  mkdir "$folder/spool-node$node"
  slurmd -D -N "node$node" >/dev/null 2>&1 &
  daemons+=($!)
done
wait_for is_idle

export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo UCX_NET_DEVICES=lo
if ((nodes > 1)); then export OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo; fi
"$@"
