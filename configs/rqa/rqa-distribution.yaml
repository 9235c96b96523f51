analysis: rqa
title: Time by the distribution of the data
question: >-
  Does creating the matrix take longer on some data than on other?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figures 6.1 and D.1, and Tables E.1 to E.3.
timed: true
skip-absent-devices: true
data: {generator: uniform, length: 20100}
grid:
  design: a
  device: [gpu, "opencl:pocl"]
  precision: 32
  vectors: 20000
  dimension: [10, 20]
  delay: 2
  radius-fraction: 0.1
  generator: [uniform, normal, exponential, cauchy]
# The larger dimension is only the control.
exclude: [{dimension: 20, generator: [normal, exponential, cauchy]}]
scales:
  smoke: {grid: {vectors: 200, generator: [uniform, cauchy]}}
  quick: {grid: {vectors: 4000}}
published:
  - with: {device: "RX 470, published", vectors: 20000, dimension: 10}
    beside: {device: gpu, dimension: 10}
    columns: [generator, seconds_in_create]
    rows:
      [[uniform, 0.2524], [normal, 0.2505], [exponential, 0.2491], [cauchy, 0.252]]
  - with: {device: "GTX 690, published", vectors: 20000, dimension: 10}
    beside: {device: gpu, dimension: 10}
    columns: [generator, seconds_in_create]
    rows:
      [[uniform, 0.5015], [normal, 0.5015], [exponential, 0.5015], [cauchy, 0.5011]]
  - with: {device: "Xeon E5620, published", vectors: 20000, dimension: 10}
    beside: {device: "opencl:pocl", dimension: 10}
    columns: [generator, seconds_in_create]
    rows:
      [[uniform, 0.6743], [normal, 0.6743], [exponential, 0.6744], [cauchy, 0.6743]]
columns: [RR, seconds_in_create]
plots:
  - dots:
      x: generator
      y: seconds_in_create
      by: device
      where: {dimension: 10}
      log: true
      number: Figure 6.1
      caption: Creating the matrix.
  - vectors:
      where: {device: "opencl:pocl", dimension: 10}
      number: Figure D.1
      caption: The first two components of the vectors.
claims:
  - text: On a GPU, the time does not depend on the distribution of the data.
    source: Section 6.2.1, Figure 6.1
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: gpu, dimension: 10}
    ratio:
      value: seconds_in_create
      of: {generator: [normal, exponential, cauchy]}
      to: {generator: uniform}
      each: generator
      at-least: 0.9
      at-most: 1.1
    control:
      text: creating the matrix takes longer at dimension 20 than at 10
      where: {device: gpu, generator: uniform}
      ratio: {value: seconds_in_create, of: {dimension: 20}, to: {dimension: 10}, at-least: 1.25}
  - text: On a CPU, the time does not depend on the distribution of the data.
    source: Section 6.2.1, Figure 6.1
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: "opencl:pocl", dimension: 10}
    ratio:
      value: seconds_in_create
      of: {generator: [normal, exponential, cauchy]}
      to: {generator: uniform}
      each: generator
      at-least: 0.9
      at-most: 1.1
    control:
      text: creating the matrix takes longer at dimension 20 than at 10
      where: {device: "opencl:pocl", generator: uniform}
      ratio: {value: seconds_in_create, of: {dimension: 20}, to: {dimension: 10}, at-least: 1.25}
