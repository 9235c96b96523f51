# How many matches a query has, by the width of the warping band.
#   quadrat run dtw-grid.yaml --output sweep
analysis: dtw

# For your own: data: {file: [monday.npy, tuesday.npy]} and query: {file: beat.txt}
data: {generator: walk, length: 50000}
query: {generator: sine, period: 64, length: 64}

grid:
  band: {from: 0, to: 0.2, step: 0.05}
  threshold: [2, 3, 4]

plots:
  - lines: {x: band, y: found, by: threshold}
  - matches: {where: {band: 0.1, threshold: 3}}
