analysis: rqa
title: Time by metric
question: >-
  Does the metric change the time that creating the matrix takes?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figure 6.2 and Tables E.4 to E.6.
timed: true
skip-absent-devices: true
data: {generator: uniform, length: 20100}
grid:
  design: b
  device: [gpu, "opencl:pocl"]
  precision: 32
  vectors: 20000
  dimension: [10, 20]
  delay: 2
  radius-fraction: 0.1
  metric: [manhattan, euclidean, maximum]
# The larger dimension is only the control.
exclude: [{dimension: 20, metric: [manhattan, maximum]}]
scales:
  smoke: {grid: {vectors: 200, metric: euclidean}}
  quick: {grid: {vectors: 4000}}
published:
  - with: {device: "RX 470, published", vectors: 20000, dimension: 10}
    beside: {device: gpu, dimension: 10}
    columns: [metric, seconds_in_create]
    rows:
      [[manhattan, 0.1066], [euclidean, 0.1065], [maximum, 0.1076]]
  - with: {device: "GTX 690, published", vectors: 20000, dimension: 10}
    beside: {device: gpu, dimension: 10}
    columns: [metric, seconds_in_create]
    rows:
      [[manhattan, 0.1692], [euclidean, 0.1692], [maximum, 0.1694]]
  - with: {device: "Xeon E5620, published", vectors: 20000, dimension: 10}
    beside: {device: "opencl:pocl", dimension: 10}
    columns: [metric, seconds_in_create]
    rows:
      [[manhattan, 0.6169], [euclidean, 0.6226], [maximum, 0.7498]]
columns: [RR, seconds_in_create]
plots:
  - dots:
      x: metric
      y: seconds_in_create
      by: device
      where: {dimension: 10}
      log: true
      number: Figure 6.2
      caption: Creating the matrix.
claims:
  - text: On a GPU, the metric makes almost no difference to the time.
    source: Section 6.2.2, Tables E.4 and E.5
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: gpu, dimension: 10}
    ratio:
      value: seconds_in_create
      of: {metric: [manhattan, maximum]}
      to: {metric: euclidean}
      each: metric
      at-least: 0.9
      at-most: 1.1
    control:
      text: creating the matrix takes longer at dimension 20 than at 10
      where: {device: gpu, metric: euclidean}
      ratio: {value: seconds_in_create, of: {dimension: 20}, to: {dimension: 10}, at-least: 1.25}
  - text: On a CPU, the maximum metric takes longer than the Euclidean.
    source: Section 6.2.2, Figure 6.2
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: "opencl:pocl", dimension: 10}
    ratio: {value: seconds_in_create, of: {metric: maximum}, to: {metric: euclidean}, about: 1.2}
