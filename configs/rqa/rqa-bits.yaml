analysis: rqa
title: A byte or a bit for each cell
question: >-
  What does packing the matrix into bits cost, and what does it gain?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figures 6.9 to 6.12 and Tables E.23 to E.25. Counts from the design stand
  for its counters.
timed: true
repetitions: 2
skip-absent-devices: true
data: {generator: uniform, length: 20100}
grid:
  design: operators
  device: [gpu, "opencl:pocl"]
  precision: 32
  vectors: 20000
  dimension: {from: 1, to: 20}
  delay: 2
  radius-fraction: 0.3
  matrix: [byte, bit]
scales:
  smoke: {grid: {vectors: 200, dimension: 2, matrix: bit}}
  quick: {grid: {vectors: 3000, dimension: [1, 5, 20]}}
published:
  - with: {device: "GTX 690, published", matrix: byte}
    beside: {device: gpu, matrix: byte}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.0246], [2, 0.0312], [4, 0.0594], [6, 0.087], [8, 0.1139], [10, 0.1388], [15, 0.1963],
       [20, 0.2481]]
  - with: {device: "GTX 690, published", matrix: bit}
    beside: {device: gpu, matrix: bit}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.0335], [2, 0.0397], [4, 0.0623], [6, 0.0886], [8, 0.1149], [10, 0.1394], [15, 0.1954],
       [20, 0.2436]]
  - with: {device: "GTX 690, published", matrix: byte}
    beside: {device: gpu, matrix: byte}
    columns: [dimension, seconds_in_vertical]
    rows:
      [[1, 0.0806], [2, 0.0718], [4, 0.063], [6, 0.0553], [8, 0.0481], [10, 0.042], [15, 0.0307],
       [20, 0.0272]]
  - with: {device: "GTX 690, published", matrix: bit}
    beside: {device: gpu, matrix: bit}
    columns: [dimension, seconds_in_vertical]
    rows:
      [[1, 0.0809], [2, 0.0722], [4, 0.0637], [6, 0.0562], [8, 0.0489], [10, 0.0427], [15, 0.0308],
       [20, 0.0274]]
  - with: {device: "GTX 690, published", matrix: byte}
    beside: {device: gpu, matrix: byte}
    columns: [dimension, seconds_in_diagonal]
    rows:
      [[1, 0.0285], [2, 0.0367], [4, 0.035], [6, 0.03], [8, 0.0249], [10, 0.021], [15, 0.015],
       [20, 0.0131]]
  - with: {device: "GTX 690, published", matrix: bit}
    beside: {device: gpu, matrix: bit}
    columns: [dimension, seconds_in_diagonal]
    rows:
      [[1, 0.0293], [2, 0.0375], [4, 0.0358], [6, 0.0308], [8, 0.0259], [10, 0.0219], [15, 0.0166],
       [20, 0.0155]]
columns: [RR, seconds_in_create, seconds_in_vertical, seconds_in_diagonal]
plots:
  - lines: {x: dimension, y: RR, number: Figure 6.9, pool: [device, matrix], caption: The recurrence rate by dimension.}
  - lines:
      x: dimension
      y: seconds_in_create
      by: matrix
      facet: device
      log: true
      number: Figure 6.10
      caption: Creating the matrix.
  - lines:
      x: dimension
      y: seconds_in_vertical
      by: matrix
      facet: device
      log: true
      number: Figure 6.11
      caption: Detecting vertical lines.
  - lines:
      x: dimension
      y: seconds_in_diagonal
      by: matrix
      facet: device
      log: true
      number: Figure 6.12
      caption: Detecting diagonal lines.
  - dots:
      x: matrix
      y: counted_matrix_bytes
      where: {origin: measured}
      log: true
      pool: [device, dimension]
      caption: The size of the matrix, counted from the design.
claims:
  - text: >-
      On a GPU bytes are created faster than bits at dimension 1.
    scales: [quick, paper]
    where: {device: gpu, dimension: 1}
    ratio:
      {value: seconds_in_create, of: {matrix: bit}, to: {matrix: byte}, at-least: 1}
  - text: >-
      On a CPU bytes are created faster than bits at dimension 1.
    scales: [quick, paper]
    where: {device: "opencl:pocl", dimension: 1}
    ratio:
      {value: seconds_in_create, of: {matrix: bit}, to: {matrix: byte}, at-least: 1}
