analysis: rqa
title: A byte or a bit for each cell
question: >-
  What does packing the matrix into bits cost, and what does it gain?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figures 6.9 to 6.12 and Tables E.20 to E.28. Counts from the design stand
  for its counters.
timed: true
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
# A CPU takes seconds for each point, and so has fewer of them.
exclude: [{device: "opencl:pocl", dimension: [3, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19]}]
scales:
  smoke: {grid: {vectors: 200, dimension: 2, matrix: bit}}
  quick: {grid: {vectors: 3000, dimension: [1, 4, 10, 20]}}
published:
  - with: {device: "GTX 690, published", matrix: byte, vectors: 20000}
    beside: {device: gpu, matrix: byte}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.0246], [2, 0.0312], [4, 0.0594], [6, 0.087], [8, 0.1139], [10, 0.1388], [15, 0.1963],
       [20, 0.2481]]
  - with: {device: "GTX 690, published", matrix: bit, vectors: 20000}
    beside: {device: gpu, matrix: bit}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.0335], [2, 0.0397], [4, 0.0623], [6, 0.0886], [8, 0.1149], [10, 0.1394], [15, 0.1954],
       [20, 0.2436]]
  - with: {device: "GTX 690, published", matrix: byte, vectors: 20000}
    beside: {device: gpu, matrix: byte}
    columns: [dimension, seconds_in_vertical]
    rows:
      [[1, 0.0806], [2, 0.0718], [4, 0.063], [6, 0.0553], [8, 0.0481], [10, 0.042], [15, 0.0307],
       [20, 0.0272]]
  - with: {device: "GTX 690, published", matrix: bit, vectors: 20000}
    beside: {device: gpu, matrix: bit}
    columns: [dimension, seconds_in_vertical]
    rows:
      [[1, 0.0809], [2, 0.0722], [4, 0.0637], [6, 0.0562], [8, 0.0489], [10, 0.0427], [15, 0.0308],
       [20, 0.0274]]
  - with: {device: "GTX 690, published", matrix: byte, vectors: 20000}
    beside: {device: gpu, matrix: byte}
    columns: [dimension, seconds_in_diagonal]
    rows:
      [[1, 0.0285], [2, 0.0367], [4, 0.035], [6, 0.03], [8, 0.0249], [10, 0.021], [15, 0.015],
       [20, 0.0131]]
  - with: {device: "GTX 690, published", matrix: bit, vectors: 20000}
    beside: {device: gpu, matrix: bit}
    columns: [dimension, seconds_in_diagonal]
    rows:
      [[1, 0.0293], [2, 0.0375], [4, 0.0358], [6, 0.0308], [8, 0.0259], [10, 0.0219], [15, 0.0166],
       [20, 0.0155]]
  - with: {device: "RX 470, published", matrix: byte, vectors: 20000}
    beside: {device: gpu, matrix: byte}
    columns: [dimension, seconds_in_create, seconds_in_vertical, seconds_in_diagonal]
    rows:
      [[1, 0.024, 0.1521, 0.0293], [2, 0.0308, 0.1246, 0.0357], [4, 0.0423, 0.0917, 0.0333],
       [6, 0.0527, 0.0715, 0.0286], [8, 0.0626, 0.0571, 0.0258], [10, 0.0721, 0.0463, 0.0221],
       [15, 0.0945, 0.0298, 0.0175], [20, 0.1164, 0.0206, 0.0169]]
  - with: {device: "RX 470, published", matrix: bit, vectors: 20000}
    beside: {device: gpu, matrix: bit}
    columns: [dimension, seconds_in_create, seconds_in_vertical, seconds_in_diagonal]
    rows:
      [[1, 0.0373, 0.148, 0.0291], [2, 0.043, 0.1222, 0.0357], [4, 0.0535, 0.0902, 0.0333],
       [6, 0.0635, 0.0706, 0.0283], [8, 0.0726, 0.0566, 0.024], [10, 0.0817, 0.0467, 0.0202],
       [15, 0.1031, 0.0306, 0.014], [20, 0.1235, 0.0245, 0.0129]]
  - with: {device: "Xeon E5620, published", matrix: byte, vectors: 20000}
    beside: {device: "opencl:pocl", matrix: byte}
    columns: [dimension, seconds_in_create, seconds_in_vertical, seconds_in_diagonal]
    rows:
      [[1, 0.0669, 3.102, 0.959], [2, 0.0872, 2.8703, 0.9025], [4, 0.1316, 2.2881, 0.7246],
       [6, 0.1765, 1.8216, 0.5665], [8, 0.2224, 1.4865, 0.4506], [10, 0.2685, 1.2056, 0.3598],
       [15, 0.3829, 0.7631, 0.2113], [20, 0.498, 0.4938, 0.1378]]
  - with: {device: "Xeon E5620, published", matrix: bit, vectors: 20000}
    beside: {device: "opencl:pocl", matrix: bit}
    columns: [dimension, seconds_in_create, seconds_in_vertical, seconds_in_diagonal]
    rows:
      [[1, 0.2939, 2.8803, 1.1467], [2, 0.2905, 2.713, 1.0246], [4, 0.3002, 2.2763, 0.7991],
       [6, 0.3191, 1.8656, 0.6252], [8, 0.3392, 1.5238, 0.4952], [10, 0.3686, 1.2692, 0.4002],
       [15, 0.4421, 0.7816, 0.2423], [20, 0.5442, 0.4936, 0.1601]]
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
  - text: On a GPU, bytes are created faster than bits at a small dimension.
    source: Section 6.2.6, Figure 6.10
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: gpu, dimension: 1}
    ratio: {value: seconds_in_create, of: {matrix: bit}, to: {matrix: byte}, at-least: 1}
    control:
      text: creating the matrix takes longer at dimension 20 than at 1
      where: {device: gpu, matrix: byte}
      ratio: {value: seconds_in_create, of: {dimension: 20}, to: {dimension: 1}, at-least: 1.25}
  - text: On a CPU, bytes are created faster than bits at a small dimension.
    source: Section 6.2.6, Figure 6.10
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: "opencl:pocl", dimension: 1}
    ratio: {value: seconds_in_create, of: {matrix: bit}, to: {matrix: byte}, at-least: 1}
    control:
      text: creating the matrix takes longer at dimension 20 than at 1
      where: {device: "opencl:pocl", matrix: byte}
      ratio: {value: seconds_in_create, of: {dimension: 20}, to: {dimension: 1}, at-least: 1.25}
  - text: On a GPU, vertical lines are found faster as the dimension grows and fewer cells recur.
    source: Section 6.2.6, Figure 6.11
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: gpu}
    ratio: {value: seconds_in_vertical, of: {dimension: 1}, to: {dimension: 20}, each: matrix, at-least: 1}
  - text: On a CPU, vertical lines are found faster as the dimension grows and fewer cells recur.
    source: Section 6.2.6, Figure 6.11
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: "opencl:pocl"}
    ratio: {value: seconds_in_vertical, of: {dimension: 1}, to: {dimension: 20}, each: matrix, at-least: 1}
