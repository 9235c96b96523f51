analysis: rqa
title: Storing or recomputing the matrix
question: >-
  From which dimension on does it pay to store the matrix?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figure 6.16, appendix B, and Tables E.34 and E.35.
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
  radius-fraction: 0
  reuse: [stored, recomputed]
scales:
  smoke: {grid: {vectors: 200, dimension: 2, reuse: recomputed}}
  quick: {grid: {vectors: 4000, dimension: [1, 3, 6, 20]}}
published:
  - with: {device: "GTX 690, published", reuse: stored}
    beside: {device: gpu, reuse: stored}
    columns: [dimension, kernel_seconds]
    rows:
      [[1, 0.0629], [2, 0.0705], [3, 0.0866], [4, 0.1002], [5, 0.1038], [6, 0.1171], [10, 0.1682],
       [20, 0.2783]]
  - with: {device: "GTX 690, published", reuse: recomputed}
    beside: {device: gpu, reuse: recomputed}
    columns: [dimension, kernel_seconds]
    rows:
      [[1, 0.0429], [2, 0.0519], [3, 0.0753], [4, 0.0906], [5, 0.0997], [6, 0.1248], [10, 0.2069],
       [20, 0.4091]]
  - with: {device: "Xeon E5620, published", reuse: stored}
    beside: {device: "opencl:pocl", reuse: stored}
    columns: [dimension, kernel_seconds]
    rows:
      [[1, 0.4228], [2, 0.4458], [3, 0.4671], [4, 0.4897], [5, 0.5098], [6, 0.5352], [10, 0.6263],
       [20, 0.8538]]
  - with: {device: "Xeon E5620, published", reuse: recomputed}
    beside: {device: "opencl:pocl", reuse: recomputed}
    columns: [dimension, kernel_seconds]
    rows:
      [[1, 0.1935], [2, 0.285], [3, 0.3464], [4, 0.4281], [5, 0.5124], [6, 0.5986], [10, 0.9431],
       [20, 1.8082]]
columns: [kernel_seconds, counted_elements]
plots:
  - lines:
      x: dimension
      y: kernel_seconds
      by: reuse
      facet: device
      log: true
      number: Figure 6.16
      caption: The three operators together.
  - lines:
      x: dimension
      y: counted_elements
      by: reuse
      where: {origin: measured}
      number: Appendix B
      pool: device
      caption: The elements that are read and written, counted from the design.
claims:
  - text: >-
      On a GPU recomputing still wins at dimension 3.
    scales: [quick, paper]
    where: {device: gpu, dimension: 3}
    ratio:
      {value: kernel_seconds, of: {reuse: stored}, to: {reuse: recomputed}, at-least: 1}
  - text: >-
      On a CPU recomputing still wins at dimension 3.
    scales: [quick, paper]
    where: {device: "opencl:pocl", dimension: 3}
    ratio:
      {value: kernel_seconds, of: {reuse: stored}, to: {reuse: recomputed}, at-least: 1}
  - text: >-
      On a GPU storing wins at dimension 6.
    scales: [quick, paper]
    where: {device: gpu, dimension: 6}
    ratio:
      {value: kernel_seconds, of: {reuse: recomputed}, to: {reuse: stored}, at-least: 1}
  - text: >-
      On a CPU storing wins at dimension 6.
    scales: [quick, paper]
    where: {device: "opencl:pocl", dimension: 6}
    ratio:
      {value: kernel_seconds, of: {reuse: recomputed}, to: {reuse: stored}, at-least: 1}
