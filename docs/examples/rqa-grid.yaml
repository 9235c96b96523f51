# How the determinism of a signal depends on the embedding and the radius.
#   quadrat run rqa-grid.yaml --dry-run
#   quadrat run rqa-grid.yaml --output sweep
analysis: rqa

# For your own recordings, each with the whole grid:
#   data: {file: "subjects/*.csv", column: voltage}
data: {generator: rossler, length: 3000}

# The keys are the flags of `quadrat rqa`. Every combination is a point.
grid:
  dimension: {from: 1, to: 4} # a range
  delay: [3, 12] # a list
  radius: {from: 0.1, to: 10, count: 5, log: true}
  metric: maximum # one value

# One dimension has no use for a second delay.
exclude:
  - {dimension: 1, delay: 12}

plots:
  - heatmap: {x: dimension, y: radius, value: DET, facet: delay}
  - lines: {x: radius, y: RR, by: dimension, facet: delay, log: true, log-x: true}
  - recurrence: {where: {dimension: 3, delay: 12, radius: 1}}
