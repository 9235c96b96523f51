analysis: rqa
title: A dense or a sparse matrix
question: >-
  Up to which radius are lines found faster in compressed sparse columns?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figures 6.6 to 6.8, and Tables D.12 and E.14 to E.19.
timed: true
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
  - with: {device: "GTX 690, published", vectors: 10000}
    beside: {}
    columns: [radius-fraction, RR]
    rows:
      [[0, 0], [0.1, 0.0001], [0.2, 0.005], [0.25, 0.0277], [0.3, 0.1004], [0.35, 0.2576],
       [0.4, 0.4884], [0.45, 0.7304], [0.5, 0.8995], [0.55, 0.9755], [0.6, 0.996],
       [0.7, 0.9999], [1, 1]]
  - with: {device: "GTX 690, published", matrix: byte, vectors: 10000}
    beside: {device: gpu, matrix: byte}
    columns: [radius-fraction, seconds_in_vertical]
    rows:
      [[0, 0.0053], [0.1, 0.0047], [0.2, 0.005], [0.25, 0.006], [0.3, 0.008], [0.4, 0.0143],
       [0.5, 0.0081], [0.6, 0.0051], [1, 0.0048]]
  - with: {device: "GTX 690, published", matrix: sparse, vectors: 10000}
    beside: {device: gpu, matrix: sparse}
    columns: [radius-fraction, seconds_in_vertical]
    rows:
      [[0, 0.00002], [0.1, 0.00002], [0.2, 0.0006], [0.25, 0.0032], [0.3, 0.0123], [0.4, 0.0425],
       [0.5, 0.0797], [0.6, 0.091], [1, 0.0903]]
  - with: {device: "GTX 690, published", matrix: byte, vectors: 10000}
    beside: {device: gpu, matrix: byte}
    columns: [radius-fraction, seconds_in_diagonal]
    rows:
      [[0, 0.006], [0.1, 0.0052], [0.2, 0.0054], [0.25, 0.0059], [0.3, 0.0068], [0.4, 0.0095],
       [0.5, 0.0064], [0.6, 0.0052], [1, 0.0051]]
  - with: {device: "GTX 690, published", matrix: sparse, vectors: 10000}
    beside: {device: gpu, matrix: sparse}
    columns: [radius-fraction, seconds_in_diagonal]
    rows:
      [[0, 0.1247], [0.1, 0.1239], [0.2, 0.1486], [0.25, 0.1563], [0.3, 0.1668], [0.4, 0.2039],
       [0.5, 0.2454], [0.6, 0.2188], [1, 0.1335]]
  - with: {device: "RX 470, published", matrix: byte, vectors: 10000}
    beside: {device: gpu, matrix: byte}
    columns: [radius-fraction, seconds_in_vertical, seconds_in_diagonal]
    rows:
      [[0, 0.0078, 0.0071], [0.1, 0.0078, 0.0078], [0.2, 0.008, 0.0075], [0.25, 0.0087, 0.0078],
       [0.3, 0.0126, 0.008], [0.4, 0.026, 0.0103], [0.5, 0.0126, 0.0078], [0.6, 0.0081, 0.0075],
       [0.7, 0.0076, 0.0071], [1, 0.0076, 0.0071]]
  - with: {device: "RX 470, published", matrix: sparse, vectors: 10000}
    beside: {device: gpu, matrix: sparse}
    columns: [radius-fraction, seconds_in_vertical, seconds_in_diagonal]
    rows:
      [[0, 0.00003, 0.2342], [0.1, 0.00004, 0.1475], [0.2, 0.0028, 0.17], [0.25, 0.0127, 0.1979],
       [0.3, 0.0227, 0.1666], [0.4, 0.0461, 0.2202], [0.5, 0.0344, 0.2428], [0.6, 0.0324, 0.2599],
       [0.7, 0.0313, 0.2494], [1, 0.0306, 0.2498]]
  - with: {device: "Xeon E5620, published", matrix: byte, vectors: 10000}
    beside: {device: "opencl:pocl", matrix: byte}
    columns: [radius-fraction, seconds_in_vertical, seconds_in_diagonal]
    rows:
      [[0, 0.0519, 0.0308], [0.1, 0.0518, 0.0247], [0.2, 0.055, 0.0256], [0.25, 0.1126, 0.0439],
       [0.3, 0.2851, 0.1035], [0.4, 0.8467, 0.2435], [0.5, 0.2951, 0.1127], [0.6, 0.0529, 0.0251],
       [0.7, 0.0561, 0.0249], [1, 0.0531, 0.025]]
  - with: {device: "Xeon E5620, published", matrix: sparse, vectors: 10000}
    beside: {device: "opencl:pocl", matrix: sparse}
    columns: [radius-fraction, seconds_in_vertical, seconds_in_diagonal]
    rows:
      [[0, 0.0002, 0.0869], [0.1, 0.0002, 0.0821], [0.2, 0.0246, 0.2544], [0.25, 0.1362, 0.4004],
       [0.3, 0.5022, 0.5639], [0.4, 0.8266, 0.947], [0.5, 0.2995, 0.8527], [0.6, 0.0401, 0.8704],
       [0.7, 0.0384, 0.7509], [1, 0.0464, 0.7228]]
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
  - text: On a GPU, the sparse matrix wins the vertical lines at a radius of 20%, and loses them at 30%.
    source: Section 6.2.5, Figure 6.7
    difference: >-
      The radius at which the sparse matrix stops winning depends on the device. Near it, both forms
      spend most of their time in counting the same lines.
    scales: [quick, paper]
    published-with: {vectors: 10000}
    where: {device: gpu}
    ratio:
      - value: seconds_in_vertical
        of: {matrix: byte, radius-fraction: 0.2}
        to: {matrix: sparse, radius-fraction: 0.2}
        at-least: 1
      - value: seconds_in_vertical
        of: {matrix: sparse, radius-fraction: 0.3}
        to: {matrix: byte, radius-fraction: 0.3}
        at-least: 1
  - text: On a CPU, the sparse matrix wins the vertical lines at a radius of 20%, and loses them at 30%.
    source: Section 6.2.5, Figure 6.7
    difference: >-
      The radius at which the sparse matrix stops winning depends on the device. Near it, both forms
      spend most of their time in counting the same lines.
    scales: [quick, paper]
    published-with: {vectors: 10000}
    where: {device: "opencl:pocl"}
    ratio:
      - value: seconds_in_vertical
        of: {matrix: byte, radius-fraction: 0.2}
        to: {matrix: sparse, radius-fraction: 0.2}
        at-least: 1
      - value: seconds_in_vertical
        of: {matrix: sparse, radius-fraction: 0.3}
        to: {matrix: byte, radius-fraction: 0.3}
        at-least: 1
  - text: On a GPU, the sparse matrix loses the diagonal lines at every radius.
    source: Section 6.2.5, Figure 6.8
    scales: [quick, paper]
    published-with: {vectors: 10000}
    where: {device: gpu, radius-fraction: [0.1, 0.2, 0.3, 0.4, 0.7]}
    ratio: {value: seconds_in_diagonal, of: {matrix: sparse}, to: {matrix: byte}, each: radius-fraction, at-least: 1}
  - text: On a CPU, the sparse matrix loses the diagonal lines at every radius.
    source: Section 6.2.5, Figure 6.8
    scales: [quick, paper]
    published-with: {vectors: 10000}
    where: {device: "opencl:pocl", radius-fraction: [0.1, 0.2, 0.3, 0.4, 0.7]}
    ratio: {value: seconds_in_diagonal, of: {matrix: sparse}, to: {matrix: byte}, each: radius-fraction, at-least: 1}
  - text: On a GPU, the dense matrix takes longest where half of its cells recur.
    source: Section 6.2.5, Figure 6.7
    scales: [quick, paper]
    published-with: {vectors: 10000}
    where: {device: gpu, matrix: byte}
    ratio:
      value: seconds_in_vertical
      of: {radius-fraction: 0.4}
      to: {radius-fraction: [0.1, 0.7]}
      each: radius-fraction
      at-least: 1
  - text: On a CPU, the dense matrix takes longest where half of its cells recur.
    source: Section 6.2.5, Figure 6.7
    scales: [quick, paper]
    published-with: {vectors: 10000}
    where: {device: "opencl:pocl", matrix: byte}
    ratio:
      value: seconds_in_vertical
      of: {radius-fraction: 0.4}
      to: {radius-fraction: [0.1, 0.7]}
      each: radius-fraction
      at-least: 1
