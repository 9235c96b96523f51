analysis: rqa
title: A dense or a sparse matrix
question: >-
  Up to which radius are lines found faster in compressed sparse columns?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figures 6.6 to 6.8, and Tables D.12, E.16 and E.17.
timed: true
repetitions: 2
skip-absent-devices: true
data: {generator: uniform, length: 20100}
grid:
  design: operators
  device: [gpu, "opencl:pocl"]
  precision: 32
  vectors: 10000
  dimension: 10
  delay: 2
  radius-fraction: {from: 0, to: 1, step: 0.05}
  layout: row
  matrix: [byte, sparse]
scales:
  smoke: {grid: {vectors: 200, radius-fraction: 0.4}}
  quick: {grid: {vectors: 2000, radius-fraction: [0.1, 0.2, 0.3, 0.4, 0.7]}}
published:
  - with: {device: "GTX 690, published"}
    beside: {}
    columns: [radius-fraction, RR]
    rows:
      [[0, 0], [0.1, 0.0001], [0.2, 0.005], [0.25, 0.0277], [0.3, 0.1004], [0.35, 0.2576],
       [0.4, 0.4884], [0.45, 0.7304], [0.5, 0.8995], [0.55, 0.9755], [0.6, 0.996],
       [0.7, 0.9999], [1, 1]]
  - with: {device: "GTX 690, published", matrix: byte}
    beside: {device: gpu, matrix: byte}
    columns: [radius-fraction, seconds_in_vertical]
    rows:
      [[0, 0.0053], [0.1, 0.0047], [0.2, 0.005], [0.25, 0.006], [0.3, 0.008], [0.4, 0.0143],
       [0.5, 0.0081], [0.6, 0.0051], [1, 0.0048]]
  - with: {device: "GTX 690, published", matrix: sparse}
    beside: {device: gpu, matrix: sparse}
    columns: [radius-fraction, seconds_in_vertical]
    rows:
      [[0, 0.00002], [0.1, 0.00002], [0.2, 0.0006], [0.25, 0.0032], [0.3, 0.0123], [0.4, 0.0425],
       [0.5, 0.0797], [0.6, 0.091], [1, 0.0903]]
  - with: {device: "GTX 690, published", matrix: byte}
    beside: {device: gpu, matrix: byte}
    columns: [radius-fraction, seconds_in_diagonal]
    rows:
      [[0, 0.006], [0.1, 0.0052], [0.2, 0.0054], [0.25, 0.0059], [0.3, 0.0068], [0.4, 0.0095],
       [0.5, 0.0064], [0.6, 0.0052], [1, 0.0051]]
  - with: {device: "GTX 690, published", matrix: sparse}
    beside: {device: gpu, matrix: sparse}
    columns: [radius-fraction, seconds_in_diagonal]
    rows:
      [[0, 0.1247], [0.1, 0.1239], [0.2, 0.1486], [0.25, 0.1563], [0.3, 0.1668], [0.4, 0.2039],
       [0.5, 0.2454], [0.6, 0.2188], [1, 0.1335]]
columns: [RR, seconds_in_vertical, seconds_in_diagonal]
plots:
  - lines:
      x: radius-fraction
      y: RR
      by: origin
      number: Figure 6.6
      pool: [device, matrix]
      caption: The recurrence rate by radius.
  - lines:
      x: radius-fraction
      y: seconds_in_vertical
      by: matrix
      facet: device
      log: true
      number: Figure 6.7
      caption: Detecting vertical lines.
  - lines:
      x: radius-fraction
      y: seconds_in_diagonal
      by: matrix
      facet: device
      log: true
      number: Figure 6.8
      caption: Detecting diagonal lines. At radius 0 the sparse matrix is empty, and takes no time.
claims:
  - text: >-
      On a GPU the sparse matrix wins the vertical lines at a radius of 20%.
    scales: [quick, paper]
    where: {device: gpu, radius-fraction: 0.2}
    ratio:
      {value: seconds_in_vertical, of: {matrix: byte}, to: {matrix: sparse}, at-least: 1}
  - text: >-
      On a CPU the sparse matrix wins the vertical lines at a radius of 20%.
    scales: [quick, paper]
    where: {device: "opencl:pocl", radius-fraction: 0.2}
    ratio:
      {value: seconds_in_vertical, of: {matrix: byte}, to: {matrix: sparse}, at-least: 1}
  - text: >-
      On a GPU it loses them at 30%.
    scales: [quick, paper]
    where: {device: gpu, radius-fraction: 0.3}
    ratio:
      {value: seconds_in_vertical, of: {matrix: sparse}, to: {matrix: byte}, at-least: 1}
  - text: >-
      On a CPU it loses them at 30%.
    scales: [quick, paper]
    where: {device: "opencl:pocl", radius-fraction: 0.3}
    ratio:
      {value: seconds_in_vertical, of: {matrix: sparse}, to: {matrix: byte}, at-least: 1}
  - text: >-
      On a GPU it loses the diagonals, even at 10%.
    scales: [quick, paper]
    where: {device: gpu, radius-fraction: 0.1}
    ratio:
      {value: seconds_in_diagonal, of: {matrix: sparse}, to: {matrix: byte}, at-least: 1}
  - text: >-
      On a CPU it loses the diagonals, even at 10%.
    scales: [quick, paper]
    where: {device: "opencl:pocl", radius-fraction: 0.1}
    ratio:
      {value: seconds_in_diagonal, of: {matrix: sparse}, to: {matrix: byte}, at-least: 1}
  - text: >-
      On a GPU the dense matrix takes longer at 40%, where half of the cells recur, than at 10%.
    scales: [quick, paper]
    where: {device: gpu, matrix: byte}
    ratio:
      {value: seconds_in_vertical, of: {radius-fraction: 0.4}, to: {radius-fraction: 0.1}, at-least: 1}
  - text: >-
      On a CPU the dense matrix takes longer at 40%, where half of the cells recur, than at 10%.
    scales: [quick, paper]
    where: {device: "opencl:pocl", matrix: byte}
    ratio:
      {value: seconds_in_vertical, of: {radius-fraction: 0.4}, to: {radius-fraction: 0.1}, at-least: 1}
  - text: >-
      On a GPU the dense matrix takes longer at 40%, where half of the cells recur, than at 70%.
    scales: [quick, paper]
    where: {device: gpu, matrix: byte}
    ratio:
      {value: seconds_in_vertical, of: {radius-fraction: 0.4}, to: {radius-fraction: 0.7}, at-least: 1}
  - text: >-
      On a CPU the dense matrix takes longer at 40%, where half of the cells recur, than at 70%.
    scales: [quick, paper]
    where: {device: "opencl:pocl", matrix: byte}
    ratio:
      {value: seconds_in_vertical, of: {radius-fraction: 0.4}, to: {radius-fraction: 0.7}, at-least: 1}
