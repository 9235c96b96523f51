# How the causal graph changes with the threshold, in the default method and the published one.
#   quadrat run bccd-grid.yaml --output sweep
analysis: bccd

# For your own table: data: {file: proteins.csv, drop-column: batch}
data: {generator: linear-gaussian, variables: 10, length: 2000}

grid:
  threshold: {from: 0.1, to: 0.9, count: 5}
  design: [tuned, published]
  # Background knowledge is a key too: not-cause: "*:age"

# To time each point alone, after a warm-up: repetitions: 3

plots:
  - heatmap: {x: threshold, y: design, value: edge_count}
  - graph: {where: {threshold: 0.5, design: tuned}}
