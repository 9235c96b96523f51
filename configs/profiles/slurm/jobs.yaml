# How Quadrat sizes the jobs, from its estimates of the work.

# Small points share a job up to this many seconds of one core.
job-seconds: 120
# The cores of a job that has one large shard or a timed point, unless the grid sets `threads`.
threads: 8
# The GPUs of such a job, if its device is `auto`. One whose grid asks for a GPU always gets it.
gpus: 0

# A job's time limit is its estimate times the margin, plus the extra. The same for its memory.
# Both double with each retry. An MPI job gets the extra memory for each rank.
time-margin: 5
extra-minutes: 10
memory-margin: 1.5
extra-memory-mb: 800

# Starts the ranks of an MPI job, with `-n RANKS` after it. `srun --mpi=list` has the choices.
mpi-launcher: [srun, --mpi=pmix]
# What sbatch gets for a timed point.
exclusive: --exclusive
