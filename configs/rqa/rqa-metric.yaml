analysis: rqa
title: Time by metric
question: >-
  Does the metric change the time that creating the matrix takes?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figure 6.2 and Tables E.4 to E.6.
timed: true
repetitions: 3
skip-absent-devices: true
data: {generator: uniform, length: 20100}
grid:
  design: b
  device: [gpu, "opencl:pocl"]
  precision: 32
  vectors: 20000
  dimension: 10
  delay: 2
  radius-fraction: 0.1
  metric: [manhattan, euclidean, maximum]
scales:
  smoke: {grid: {vectors: 200, metric: euclidean}}
  quick: {grid: {vectors: 4000}}
published:
  - with: {device: "RX 470, published"}
    beside: {device: gpu}
    columns: [metric, seconds_in_create]
    rows:
      [[manhattan, 0.1066], [euclidean, 0.1065], [maximum, 0.1076]]
  - with: {device: "GTX 690, published"}
    beside: {device: gpu}
    columns: [metric, seconds_in_create]
    rows:
      [[manhattan, 0.1692], [euclidean, 0.1692], [maximum, 0.1694]]
  - with: {device: "Xeon E5620, published"}
    beside: {device: "opencl:pocl"}
    columns: [metric, seconds_in_create]
    rows:
      [[manhattan, 0.6169], [euclidean, 0.6226], [maximum, 0.7498]]
columns: [RR, seconds_in_create]
plots:
  - dots:
      x: metric
      y: seconds_in_create
      by: device
      log: true
      number: Figure 6.2
      caption: Creating the matrix.
claims:
  - text: >-
      On a GPU the Manhattan metric takes as long as the Euclidean, taken as within a tenth.
    scales: [quick, paper]
    where: {device: gpu}
    ratio:
      {value: seconds_in_create, of: {metric: manhattan}, to: {metric: euclidean}, at-least: 0.9, at-most: 1.1}
  - text: >-
      On a GPU the maximum metric takes as long as the Euclidean, taken as within a tenth.
    scales: [quick, paper]
    where: {device: gpu}
    ratio:
      {value: seconds_in_create, of: {metric: maximum}, to: {metric: euclidean}, at-least: 0.9, at-most: 1.1}
  - text: >-
      On a CPU the maximum metric is slower, taken as by a tenth or more.
    scales: [quick, paper]
    where: {device: "opencl:pocl"}
    ratio:
      {value: seconds_in_create, of: {metric: maximum}, to: {metric: euclidean}, at-least: 1.1}
