analysis: rqa
title: Recycling the cells
question: >-
  Does it pay to create the matrix while detecting its vertical lines?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figures 6.13 to 6.15 and Tables E.29, E.31 and E.32. Counts from the design stand
  for its counters.
timed: true
skip-absent-devices: true
data: {generator: uniform, length: 20100}
grid:
  design: operators
  device: [gpu, "opencl:pocl"]
  precision: 32
  vectors: {from: 1000, to: 20000, step: 1000}
  dimension: 10
  delay: 2
  radius-fraction: 0.4
  reuse: [stored, recycled]
scales:
  smoke: {grid: {vectors: 200, reuse: recycled}}
  quick: {grid: {vectors: [1000, 2000, 4000]}}
published:
  - with: {device: "GTX 690, published", reuse: stored}
    beside: {device: gpu, reuse: stored}
    columns: [vectors, create_and_vertical_seconds]
    rows:
      [[1000, 0.0014], [2000, 0.0036], [4000, 0.0105], [6000, 0.0208], [10000, 0.057],
       [15000, 0.1134], [20000, 0.2078]]
  - with: {device: "GTX 690, published", reuse: recycled}
    beside: {device: gpu, reuse: recycled}
    columns: [vectors, create_and_vertical_seconds]
    rows:
      [[1000, 0.0026], [2000, 0.0052], [4000, 0.0106], [6000, 0.0169], [10000, 0.0346],
       [15000, 0.0779], [20000, 0.1572]]
  - with: {device: "Xeon E5620, published", reuse: stored}
    beside: {device: "opencl:pocl", reuse: stored}
    columns: [vectors, create_and_vertical_seconds]
    rows:
      [[1000, 0.0085], [2000, 0.0331], [4000, 0.1266], [6000, 0.2832], [10000, 0.7889],
       [15000, 1.7851], [20000, 3.1685]]
  - with: {device: "Xeon E5620, published", reuse: recycled}
    beside: {device: "opencl:pocl", reuse: recycled}
    columns: [vectors, create_and_vertical_seconds]
    rows:
      [[1000, 0.0093], [2000, 0.0379], [4000, 0.1463], [6000, 0.3285], [10000, 0.9166],
       [15000, 2.0656], [20000, 3.6813]]
  - with: {device: "RX 470, published", reuse: stored}
    beside: {device: gpu, reuse: stored}
    columns: [vectors, create_and_vertical_seconds]
    rows:
      [[1000, 0.0039], [2000, 0.009], [4000, 0.0206], [6000, 0.0334], [10000, 0.063],
       [15000, 0.1109], [20000, 0.1764]]
  - with: {device: "RX 470, published", reuse: recycled}
    beside: {device: gpu, reuse: recycled}
    columns: [vectors, create_and_vertical_seconds]
    rows:
      [[1000, 0.013], [2000, 0.0225], [4000, 0.0339], [6000, 0.0427], [10000, 0.0665],
       [15000, 0.097], [20000, 0.1493]]
columns: [create_and_vertical_seconds, counted_elements]
plots:
  - lines:
      x: vectors
      y: create_and_vertical_seconds
      by: reuse
      facet: device
      log: true
      number: Figure 6.15
      caption: Creating the matrix and detecting its vertical lines.
  - lines:
      x: vectors
      y: counted_elements
      by: reuse
      where: {origin: measured}
      number: Figures 6.13 and 6.14
      pool: device
      caption: The elements that are read and written, counted from the design.
claims:
  - text: On a GPU, recycling loses on a small matrix and wins on a large one.
    source: Section 6.2.7, Figure 6.15
    scales: [paper]
    where: {device: gpu}
    ratio:
      - value: create_and_vertical_seconds
        of: {reuse: recycled, vectors: 1000}
        to: {reuse: stored, vectors: 1000}
        at-least: 1
      - value: create_and_vertical_seconds
        of: {reuse: stored, vectors: 20000}
        to: {reuse: recycled, vectors: 20000}
        at-least: 1
  - text: On a CPU, recycling loses at every size.
    source: Section 6.2.7, Table E.32
    difference: The RQA paper found the opposite on its own CPU, so this depends on the processor.
    scales: [quick, paper]
    published-with: {scale: paper}
    where: {device: "opencl:pocl"}
    ratio: {value: create_and_vertical_seconds, of: {reuse: recycled}, to: {reuse: stored}, each: vectors, at-least: 1}
