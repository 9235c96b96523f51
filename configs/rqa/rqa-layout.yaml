analysis: rqa
title: Vectors by row or by column
question: >-
  Is creating the matrix faster from overlapped columns than from whole vectors?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figure 6.4 and Tables E.10, E.12 and E.13. Counts from the design stand for the
  counters of its Figure 6.5.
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
  radius-fraction: 0.1
  layout: [column, row]
# A CPU takes seconds for each point, and so has fewer of them.
exclude: [{device: "opencl:pocl", dimension: [3, 4, 6, 7, 8, 9, 11, 12, 13, 14, 16, 17, 18, 19]}]
scales:
  smoke: {grid: {vectors: 200, dimension: 2}}
  quick: {grid: {vectors: 4000, dimension: [1, 5, 10, 15, 20]}}
published:
  - with: {device: "GTX 690, published", layout: column, vectors: 20000}
    beside: {device: gpu, layout: column}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.029], [2, 0.031], [4, 0.0588], [6, 0.0852], [8, 0.1139], [10, 0.1399], [15, 0.1992],
       [20, 0.2449]]
  - with: {device: "GTX 690, published", layout: row, vectors: 20000}
    beside: {device: gpu, layout: row}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.026], [2, 0.0364], [4, 0.1073], [6, 0.2345], [8, 0.4094], [10, 0.5044], [15, 1.5088],
       [20, 2.7783]]
  - with: {device: "Xeon E5620, published", layout: column, vectors: 20000}
    beside: {device: "opencl:pocl", layout: column}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.0671], [2, 0.087], [4, 0.1316], [6, 0.1763], [8, 0.2226], [10, 0.2683], [15, 0.3835],
       [20, 0.4979]]
  - with: {device: "Xeon E5620, published", layout: row, vectors: 20000}
    beside: {device: "opencl:pocl", layout: row}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.1029], [2, 0.1627], [4, 0.2882], [6, 0.4235], [8, 0.5454], [10, 0.6754], [15, 0.9984],
       [20, 1.3214]]
  - with: {device: "RX 470, published", layout: column, vectors: 20000}
    beside: {device: gpu, layout: column}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.024], [2, 0.0308], [4, 0.0423], [6, 0.0527], [8, 0.0626], [10, 0.0722], [15, 0.0945],
       [20, 0.1164]]
  - with: {device: "RX 470, published", layout: row, vectors: 20000}
    beside: {device: gpu, layout: row}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.0249], [2, 0.0326], [4, 0.0673], [6, 0.1062], [8, 0.1563], [10, 0.2523], [15, 0.4344],
       [20, 0.6884]]
columns: [seconds_in_create, counted_input_bytes]
plots:
  - lines:
      x: dimension
      y: seconds_in_create
      by: layout
      facet: device
      log: true
      number: Figure 6.4
      caption: Creating the matrix, as times in place of their ratio.
  - lines:
      x: dimension
      y: counted_input_bytes
      by: layout
      where: {origin: measured}
      number: Figure 6.5
      pool: device
      caption: The input that a device holds, counted from the design.
claims:
  - text: On a GPU, the matrix is created faster from columns than from rows.
    source: Section 6.2.4, Figure 6.4
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: gpu, dimension: [10, 20]}
    ratio: {value: seconds_in_create, of: {layout: row}, to: {layout: column}, each: dimension, at-least: 1}
    control:
      text: creating the matrix takes longer at dimension 20 than at 1
      where: {device: gpu, layout: column}
      ratio: {value: seconds_in_create, of: {dimension: 20}, to: {dimension: 1}, at-least: 1.25}
  - text: On a CPU, the matrix is created faster from columns than from rows.
    source: Section 6.2.4, Figure 6.4
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: "opencl:pocl", dimension: [10, 20]}
    ratio: {value: seconds_in_create, of: {layout: row}, to: {layout: column}, each: dimension, at-least: 1}
    control:
      text: creating the matrix takes longer at dimension 20 than at 1
      where: {device: "opencl:pocl", layout: column}
      ratio: {value: seconds_in_create, of: {dimension: 20}, to: {dimension: 1}, at-least: 1.25}
  - text: On a GPU, the time from columns is linear in the dimension.
    source: Section 6.2.4
    difference: Starting a work-item and storing its cell take a fixed time, which weighs more on a fast GPU.
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: gpu, layout: column}
    ratio: {value: seconds_in_create, of: {dimension: 20}, to: {dimension: 10}, at-least: 1.5, at-most: 2.2}
    control:
      text: creating the matrix takes longer at dimension 20 than at 1
      where: {device: gpu, layout: column}
      ratio: {value: seconds_in_create, of: {dimension: 20}, to: {dimension: 1}, at-least: 1.25}
  - text: On a CPU, the time from columns is linear in the dimension.
    source: Section 6.2.4
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: "opencl:pocl", layout: column}
    ratio: {value: seconds_in_create, of: {dimension: 20}, to: {dimension: 10}, at-least: 1.5, at-most: 2.2}
    control:
      text: creating the matrix takes longer at dimension 20 than at 1
      where: {device: "opencl:pocl", layout: column}
      ratio: {value: seconds_in_create, of: {dimension: 20}, to: {dimension: 1}, at-least: 1.25}
