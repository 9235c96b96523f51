# Snakemake's settings for a Slurm cluster. To change them, copy this folder and name the copy after
# --profile. The sizes of the jobs are in jobs.yaml.
executor: slurm
# How many jobs may be queued or running at once.
jobs: 100
# default-resources: {slurm_partition: NAME, slurm_account: NAME}

scheduler: greedy
# The seconds that a shared file system may take to show a new file.
latency-wait: 60
slurm-logdir: logs/slurm
# sacct needs an accounting database, without which the plugin would wait for ever.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 5
seconds-between-status-checks: 5
# Keeps file names away from the shell that calls sbatch.
slurm-pass-command-as-script: true
