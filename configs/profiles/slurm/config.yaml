# Snakemake's settings for a Slurm cluster. To change them, copy this folder and name the copy after
# --profile. The sizes of the jobs are in jobs.yaml.
__use_yte__: true
__definitions__: [from subprocess import getstatusoutput]

executor: slurm
# How many jobs may be queued or running at once.
jobs: 100
# default-resources: {slurm_partition: NAME, slurm_account: NAME}
# A point that is killed gets so many further tries, each with twice the memory and time.
retries: 2

scheduler: greedy
# The seconds that a shared file system may take to show a new file.
latency-wait: 60
slurm-logdir: logs/slurm
# The plugin would choose sacct even without an accounting database, and then wait for ever.
slurm-status-command: ?"squeue" if getstatusoutput("sacct --starttime=now")[0] else "sacct"
slurm-init-seconds-before-status-checks: 5
seconds-between-status-checks: 5
# Keeps file names away from the shell that calls sbatch.
slurm-pass-command-as-script: true
