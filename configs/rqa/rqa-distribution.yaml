analysis: rqa
title: Time by the distribution of the data
question: >-
  Does creating the matrix take longer on some data than on other?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figures 6.1 and D.1, and Tables E.1 to E.3.
timed: true
repetitions: 3
skip-absent-devices: true
data: {generator: uniform, length: 20100}
grid:
  design: a
  device: [gpu, "opencl:pocl"]
  precision: 32
  vectors: 20000
  dimension: 10
  delay: 2
  radius-fraction: 0.1
  generator: [uniform, normal, exponential, cauchy]
scales:
  smoke: {grid: {vectors: 200, generator: [uniform, cauchy]}}
  quick: {grid: {vectors: 4000}}
published:
  - with: {device: "RX 470, published"}
    beside: {device: gpu}
    columns: [generator, seconds_in_create]
    rows:
      [[uniform, 0.2524], [normal, 0.2505], [exponential, 0.2491], [cauchy, 0.252]]
  - with: {device: "GTX 690, published"}
    beside: {device: gpu}
    columns: [generator, seconds_in_create]
    rows:
      [[uniform, 0.5015], [normal, 0.5015], [exponential, 0.5015], [cauchy, 0.5011]]
  - with: {device: "Xeon E5620, published"}
    beside: {device: "opencl:pocl"}
    columns: [generator, seconds_in_create]
    rows:
      [[uniform, 0.6743], [normal, 0.6743], [exponential, 0.6744], [cauchy, 0.6743]]
columns: [RR, seconds_in_create]
plots:
  - dots:
      x: generator
      y: seconds_in_create
      by: device
      log: true
      number: Figure 6.1
      caption: Creating the matrix.
  - vectors:
      where: {device: "opencl:pocl"}
      number: Figure D.1
      caption: The first two components of the vectors.
claims:
  - text: >-
      On a GPU normal data takes as long as uniform, taken as within a fifth.
    scales: [quick, paper]
    where: {device: gpu}
    ratio:
      {value: seconds_in_create, of: {generator: normal}, to: {generator: uniform}, at-least: 0.8, at-most: 1.2}
  - text: >-
      On a CPU normal data takes as long as uniform, taken as within a fifth.
    scales: [quick, paper]
    where: {device: "opencl:pocl"}
    ratio:
      {value: seconds_in_create, of: {generator: normal}, to: {generator: uniform}, at-least: 0.8, at-most: 1.2}
  - text: >-
      On a GPU exponential data takes as long as uniform, taken as within a fifth.
    scales: [quick, paper]
    where: {device: gpu}
    ratio:
      {value: seconds_in_create, of: {generator: exponential}, to: {generator: uniform}, at-least: 0.8, at-most: 1.2}
  - text: >-
      On a CPU exponential data takes as long as uniform, taken as within a fifth.
    scales: [quick, paper]
    where: {device: "opencl:pocl"}
    ratio:
      {value: seconds_in_create, of: {generator: exponential}, to: {generator: uniform}, at-least: 0.8, at-most: 1.2}
  - text: >-
      On a GPU Cauchy data takes as long as uniform, taken as within a fifth.
    scales: [quick, paper]
    where: {device: gpu}
    ratio:
      {value: seconds_in_create, of: {generator: cauchy}, to: {generator: uniform}, at-least: 0.8, at-most: 1.2}
  - text: >-
      On a CPU Cauchy data takes as long as uniform, taken as within a fifth.
    scales: [quick, paper]
    where: {device: "opencl:pocl"}
    ratio:
      {value: seconds_in_create, of: {generator: cauchy}, to: {generator: uniform}, at-least: 0.8, at-most: 1.2}
