# At which window length a series shows its best motif and its strongest discord.
#   quadrat run mp-grid.yaml --output sweep
#   quadrat run mp-grid.yaml --output sweep --profile slurm
analysis: mp

# For your own series: data: {file: taxi.csv, column: value}
data: {generator: walk, length: 4000, motif: 128}

grid:
  # Whole numbers are rounded: 16, 23, 32, 45 and so on.
  window: {from: 16, to: 256, count: 9, log: true}
  # A long series is sharded without being told. `ranks: 16` would make each point an MPI job.
  shards: 2

# A shard that takes longer is given up, and its row says so.
time-limit: 3600

plots:
  - lines: {x: window, y: [motif_distance, discord_distance], log-x: true}
  - profile: {where: {window: 128}}
