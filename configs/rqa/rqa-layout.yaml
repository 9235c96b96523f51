analysis: rqa
title: Vectors by row or by column
question: >-
  Is creating the matrix faster from overlapped columns than from whole vectors?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figure 6.4 and Tables E.12 and E.13. Counts from the design stand for the
  counters of its Figure 6.5.
timed: true
repetitions: 3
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
scales:
  smoke: {grid: {vectors: 200, dimension: 2}}
  quick: {grid: {vectors: 4000, dimension: [1, 10, 20]}}
published:
  - with: {device: "GTX 690, published", layout: column}
    beside: {device: gpu, layout: column}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.029], [2, 0.031], [4, 0.0588], [6, 0.0852], [8, 0.1139], [10, 0.1399], [15, 0.1992],
       [20, 0.2449]]
  - with: {device: "GTX 690, published", layout: row}
    beside: {device: gpu, layout: row}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.026], [2, 0.0364], [4, 0.1073], [6, 0.2345], [8, 0.4094], [10, 0.5044], [15, 1.5088],
       [20, 2.7783]]
  - with: {device: "Xeon E5620, published", layout: column}
    beside: {device: "opencl:pocl", layout: column}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.0671], [2, 0.087], [4, 0.1316], [6, 0.1763], [8, 0.2226], [10, 0.2683], [15, 0.3835],
       [20, 0.4979]]
  - with: {device: "Xeon E5620, published", layout: row}
    beside: {device: "opencl:pocl", layout: row}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.1029], [2, 0.1627], [4, 0.2882], [6, 0.4235], [8, 0.5454], [10, 0.6754], [15, 0.9984],
       [20, 1.3214]]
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
  - text: >-
      On a GPU columns are no slower than rows, taken as to within a tenth.
    scales: [quick, paper]
    where: {device: gpu, dimension: [10, 20]}
    ratio:
      {value: seconds_in_create, of: {layout: row}, to: {layout: column}, at-least: 0.9}
  - text: >-
      On a CPU columns are no slower than rows, taken as to within a tenth.
    scales: [quick, paper]
    where: {device: "opencl:pocl", dimension: [10, 20]}
    ratio:
      {value: seconds_in_create, of: {layout: row}, to: {layout: column}, at-least: 0.9}
  - text: >-
      On a GPU their time is linear in the dimension, taken as 1.5 to 2.2 times as long for 20 as
      for 10.
    scales: [quick, paper]
    where: {device: gpu, layout: column}
    ratio:
      {value: seconds_in_create, of: {dimension: 20}, to: {dimension: 10}, at-least: 1.5, at-most: 2.2}
  - text: >-
      On a CPU their time is linear in the dimension, taken as 1.5 to 2.2 times as long for 20 as
      for 10.
    scales: [quick, paper]
    where: {device: "opencl:pocl", layout: column}
    ratio:
      {value: seconds_in_create, of: {dimension: 20}, to: {dimension: 10}, at-least: 1.5, at-most: 2.2}
