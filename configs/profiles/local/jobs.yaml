# ../slurm/jobs.yaml explains these.
job-seconds: 5
threads: 8
extra-memory-mb: 100
