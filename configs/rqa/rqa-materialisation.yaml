analysis: rqa
title: Storing or recomputing the matrix
question: >-
  From which dimension on does it pay to store the matrix?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figure 6.16, appendix B, and Tables E.33 to E.35.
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
  radius-fraction: 0
  reuse: [stored, recomputed]
# A CPU takes seconds for each point, and so has fewer of them.
exclude: [{device: "opencl:pocl", dimension: [4, 5, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19]}]
scales:
  smoke: {grid: {vectors: 200, dimension: 2, reuse: recomputed}}
  quick: {grid: {vectors: 4000, dimension: [1, 3, 6, 20]}}
published:
  - with: {device: "GTX 690, published", reuse: stored, vectors: 20000}
    beside: {device: gpu, reuse: stored}
    columns: [dimension, kernel_seconds]
    rows:
      [[1, 0.0629], [2, 0.0705], [3, 0.0866], [4, 0.1002], [5, 0.1038], [6, 0.1171], [10, 0.1682],
       [20, 0.2783]]
  - with: {device: "GTX 690, published", reuse: recomputed, vectors: 20000}
    beside: {device: gpu, reuse: recomputed}
    columns: [dimension, kernel_seconds]
    rows:
      [[1, 0.0429], [2, 0.0519], [3, 0.0753], [4, 0.0906], [5, 0.0997], [6, 0.1248], [10, 0.2069],
       [20, 0.4091]]
  - with: {device: "Xeon E5620, published", reuse: stored, vectors: 20000}
    beside: {device: "opencl:pocl", reuse: stored}
    columns: [dimension, kernel_seconds]
    rows:
      [[1, 0.4228], [2, 0.4458], [3, 0.4671], [4, 0.4897], [5, 0.5098], [6, 0.5352], [10, 0.6263],
       [20, 0.8538]]
  - with: {device: "Xeon E5620, published", reuse: recomputed, vectors: 20000}
    beside: {device: "opencl:pocl", reuse: recomputed}
    columns: [dimension, kernel_seconds]
    rows:
      [[1, 0.1935], [2, 0.285], [3, 0.3464], [4, 0.4281], [5, 0.5124], [6, 0.5986], [10, 0.9431],
       [20, 1.8082]]
  - with: {device: "RX 470, published", reuse: stored, vectors: 20000}
    beside: {device: gpu, reuse: stored}
    columns: [dimension, kernel_seconds]
    rows:
      [[1, 0.0624], [2, 0.0678], [3, 0.0732], [4, 0.0782], [5, 0.0834], [6, 0.0884], [10, 0.1068],
       [20, 0.1507]]
  - with: {device: "RX 470, published", reuse: recomputed, vectors: 20000}
    beside: {device: gpu, reuse: recomputed}
    columns: [dimension, kernel_seconds]
    rows:
      [[1, 0.0419], [2, 0.0546], [3, 0.0663], [4, 0.0775], [5, 0.0878], [6, 0.0981], [10, 0.1397],
       [20, 0.2418]]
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
  - text: On a GPU, recomputing the matrix wins at small dimensions, and storing it at large ones.
    source: Section 6.2.8, Figure 6.16
    published: The point where they break even depends on the device, and lies between 3 and 6.
    scales: [quick, paper]
    published-with: {vectors: 20000}
    where: {device: gpu}
    ratio:
      - {value: kernel_seconds, of: {reuse: stored, dimension: 1}, to: {reuse: recomputed, dimension: 1}, at-least: 1}
      - {value: kernel_seconds, of: {reuse: recomputed, dimension: 20}, to: {reuse: stored, dimension: 20}, at-least: 1}
    control:
      text: the stored matrix takes longer at dimension 20 than at 1
      where: {device: gpu, reuse: stored}
      ratio: {value: kernel_seconds, of: {dimension: 20}, to: {dimension: 1}, at-least: 1.1}
  - text: On a CPU, recomputing the matrix wins at small dimensions, and storing it at large ones.
    source: Section 6.2.8, Figure 6.16
    published: The point where they break even depends on the device, and lies between 3 and 6.
    scales: [quick, paper]
    difference: >-
      PoCL runs one work-item after the other, so each reads a stored column with a stride of a whole row.
      That costs more than recomputing, and moves the point of break-even to about dimension 40.
    published-with: another CPU and OpenCL compiler, on which the point of break-even depends
    where: {device: "opencl:pocl"}
    ratio:
      - {value: kernel_seconds, of: {reuse: stored, dimension: 1}, to: {reuse: recomputed, dimension: 1}, at-least: 1}
      - {value: kernel_seconds, of: {reuse: recomputed, dimension: 20}, to: {reuse: stored, dimension: 20}, at-least: 1}
    control:
      text: the stored matrix takes longer at dimension 20 than at 1
      where: {device: "opencl:pocl", reuse: stored}
      ratio: {value: kernel_seconds, of: {dimension: 20}, to: {dimension: 1}, at-least: 1.1}
