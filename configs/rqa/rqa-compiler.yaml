analysis: rqa
title: The OpenCL optimiser
question: >-
  What does -cl-opt-disable cost, and does it change the result?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figure 6.3 and Tables E.7 to E.9.
timed: true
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
  optimiser: ["off", "on"]
scales:
  smoke: {grid: {vectors: 200}}
  quick: {grid: {vectors: 4000}}
published:
  - with: {device: "RX 470, published", vectors: 20000}
    beside: {device: gpu}
    columns: [optimiser, seconds_in_create]
    rows:
      [["off", 0.9059], ["on", 0.1069]]
  - with: {device: "GTX 690, published", vectors: 20000}
    beside: {device: gpu}
    columns: [optimiser, seconds_in_create]
    rows:
      [["off", 0.3167], ["on", 0.1678]]
  - with: {device: "Xeon E5620, published", vectors: 20000}
    beside: {device: "opencl:pocl"}
    columns: [optimiser, seconds_in_create]
    rows:
      [["off", 1.3106], ["on", 0.6255]]
columns: [seconds_in_create, kernel_seconds]
plots:
  - dots:
      x: optimiser
      y: seconds_in_create
      by: device
      log: true
      number: Figure 6.3
      caption: Creating the matrix.
claims:
  - text: On a GPU, the optimiser about halves the time, or better.
    source: Section 6.2.3, Figure 6.3
    difference: The gain is that of each vendor's compiler, as the thesis expects.
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: gpu}
    ratio: {value: seconds_in_create, of: {optimiser: "off"}, to: {optimiser: "on"}, at-least: 1.8}
  - text: On a CPU, the optimiser about halves the time, or better.
    source: Section 6.2.3, Figure 6.3
    difference: The gain is that of each vendor's compiler, as the thesis expects.
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: "opencl:pocl"}
    ratio: {value: seconds_in_create, of: {optimiser: "off"}, to: {optimiser: "on"}, at-least: 1.8}
  - text: The optimiser does not change the result.
    source: Section 6.2.3
    published: All its devices gave identical results.
    where: {device: "opencl:pocl"}
    identical: digest
