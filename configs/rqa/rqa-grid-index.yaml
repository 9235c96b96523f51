analysis: rqa
title: Grid directories
question: >-
  Does a grid that spares most comparisons create the matrix faster than brute force?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figures 6.17 to 6.20, Table 6.1, and Tables E.36 to E.38. Repetitions
  on one draw of the data stand for its ten draws.
timed: true
skip-absent-devices: true
data: {generator: uniform, length: 1100}
grid:
  design: [a, grid-atomics, grid-sorting]
  device: gpu
  precision: 32
  vectors: 1000
  dimension: {from: 1, to: 15}
  delay: 2
  radius-fraction: {from: 0.1, to: 1, step: 0.1}
  generator: [uniform, normal, exponential, cauchy]
scales:
  smoke: {grid: {vectors: 200, dimension: 2, radius-fraction: 0.1, generator: uniform, device: &both [gpu, "opencl:pocl"]}}
  quick: {grid: {vectors: 1000, dimension: [1, 2, 4, 6, 8], radius-fraction: 0.3, device: *both}}
published:
  - with: {device: "RX 470, published", design: a, generator: uniform}
    beside: {device: gpu, design: a, generator: uniform}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.0001], [2, 0.0002], [4, 0.0005], [6, 0.0004], [8, 0.001], [10, 0.0007], [15, 0.0013]]
  - with: {device: "RX 470, published", design: grid-atomics, generator: uniform}
    beside: {device: gpu, design: grid-atomics, generator: uniform}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.0029], [2, 0.0043], [4, 0.0073], [6, 0.0095], [8, 0.0128], [10, 0.018], [15, 0.7554]]
  - with: {device: "RX 470, published", design: grid-sorting, generator: uniform}
    beside: {device: gpu, design: grid-sorting, generator: uniform}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.0037], [2, 0.0051], [4, 0.0078], [6, 0.01], [8, 0.0132], [10, 0.0184], [15, 0.7563]]
columns: [RR, seconds_in_create]
plots:
  - lines:
      <<: &by-dimension
        x: dimension
        y: seconds_in_create
        by: design
        facet: generator
        log: true
        number: Figures 6.17 to 6.20
        pool: radius-fraction
      where: {device: [gpu, "RX 470, published"]}
      caption: On a GPU, as in the thesis, pooled over the radii. Design A is brute force.
  - lines:
      <<: *by-dimension
      where: {device: "opencl:pocl"}
      caption: The same on a CPU, which the thesis did not measure.
claims:
  - text: On a GPU, brute force is at least ten times as fast as either grid directory.
    source: Section 6.3.1, Figure 6.20
    scales: [quick, paper]
    published-with: {scale: paper}
    where: {device: gpu}
    ratio:
      value: seconds_in_create
      of: {design: [grid-atomics, grid-sorting]}
      to: {design: a}
      each: design
      at-least: 10
