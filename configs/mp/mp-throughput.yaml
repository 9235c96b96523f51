analysis: mp
title: Throughput
question: >-
  How does the speed per rank grow with the length of the series, beside SCAMP on as many threads?
source: >-
  Pfeilschifter, "Time Series Analysis with Matrix Profile on HPC Systems", Figure 34, Tables 13
  and 25.
timed: true
skip-absent-devices: true
data: {generator: walk, length: 16384, motif: 1000}
grid: {ranks: all, length: [2048, 4096, 8192, 16384], window: 200}
scales:
  smoke: {grid: {length: [4096, 8192], window: 200}}
  paper:
    data: {length: 8388608}
    grid:
      length: [262144, 524288, 1048576, 2097152, 4194304, 8388608]
      window: [200, 1000, 5000]
cases:
  - {name: Quadrat, grid: {scheme: [bands, tiles]}, scales: {paper: {grid: {design: blocked-simd}}}}
  - {name: SCAMP, grid: {driver: scamp}}
published:
  - with: {case: fit, window: 1000}
    beside: {origin: predicted, case: fit, window: 1000}
    columns: [implementation, most_mirrored_cells_per_rank_second, RMSE, SMAPE]
    rows: [[bands, 490e6, 0.17, 0.035], [tiles, 490e6, 0.062, 0.014], [scamp, 1.1e9, 2.1, 0.65]]
table-steps: [saturation]
columns:
  [implementation, seconds, mirrored_cells_per_rank_second, gain, most_mirrored_cells_per_rank_second,
   RMSE, SMAPE]
plots:
  - lines:
      x: length
      y: mirrored_cells_per_rank_second
      by: implementation
      facet: window
      log: true
      log-x: true
      number: Figure 34
      caption: As in the thesis, each cell counts for itself and for its mirror image.
claims:
  - text: The throughput saturates as the series grows, at the same level for both schemes.
    source: Section 6.4.2, Figure 34
    published: From 262,144 to 8,388,608 points, both approach 4.9e8 cells a second for each rank.
    scales: [paper]
    published-with: {ranks: 81}
    where: {longest: true, case: Quadrat}
    expect: {gain: {at-most: 1.1}}
    ratio: {value: cells_per_second, of: {scheme: tiles}, to: {scheme: bands}, at-least: 0.9, at-most: 1.1}
