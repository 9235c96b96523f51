analysis: rqa
title: Tuning while the work goes on
question: >-
  How near do the five strategies come to the best fixed flavour? At the smaller scales they choose
  among the ten variants without unrolling, since each flavour has to be built.
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figure 7.1, Table D.25, and Tables E.62 to E.67.
timed: true
skip-absent-devices: true
data: {dataset: potsdam-2014}
grid: {dimension: 5, delay: 3, compare: at-most, precision: 32, radius-fraction: 0.05, design: operators,
  device: [gpu, "opencl:pocl"]}
scales:
  smoke: {data: {length: 500}, grid: {tile: 250, unroll: 1}}
  quick: {data: {length: 100100}, grid: {vectors: [6000, 100000], tile: [400, 5000], unroll: 1}}
# At the scale quick, a GPU takes the larger problem and a CPU the smaller.
exclude:
  - {device: gpu, vectors: 6000}
  - {device: gpu, tile: 400}
  - {device: "opencl:pocl", vectors: 100000}
  - {device: "opencl:pocl", tile: 5000}
cases:
  - name: tuning
    grid: {strategy: [random, epsilon-greedy, vw-greedy, epsilon-first, epsilon-decreasing]}
    scales: {smoke: {grid: {strategy: [random, epsilon-greedy]}}}
  - name: fixed, with a matrix
    grid: {layout: [column, row], matrix: [byte, bit], reuse: [stored, recycled]}
    scales:
      smoke: {grid: {layout: column, matrix: byte, reuse: stored}}
      paper: &unrolled {grid: {unroll: [1, 2, 4, 8, 16, 32]}}
  - name: fixed, without
    grid: {layout: [column, row], reuse: recomputed}
    scales: {smoke: {grid: {layout: column}}, paper: *unrolled}
published:
  - with: {device: "RX 470, published"}
    beside: {device: gpu}
    columns: [strategy, seconds, over_best_fixed]
    rows:
      [[random, 329.81, 1.183], [epsilon-greedy, 283.57, 1.017], [vw-greedy, 294.91, 1.058],
       [epsilon-first, 279.97, 1.004], [epsilon-decreasing, 283.86, 1.018]]
  - with: {device: "GTX 690, published"}
    beside: {device: gpu}
    columns: [strategy, seconds, over_best_fixed]
    rows:
      [[random, 167.9, 1.942], [epsilon-greedy, 107.53, 1.244], [vw-greedy, 108.85, 1.259],
       [epsilon-first, 110.46, 1.278], [epsilon-decreasing, 106.12, 1.228]]
  - with: {device: "Xeon E5620, published"}
    beside: {device: "opencl:pocl"}
    columns: [strategy, seconds, over_best_fixed]
    rows:
      [[random, 2435.59, 1.579], [epsilon-greedy, 1642.39, 1.065], [vw-greedy, 1865.43, 1.209],
       [epsilon-first, 1549.47, 1.005], [epsilon-decreasing, 1642.78, 1.065]]
table-steps: [over-best-fixed]
columns: [kernel_seconds, over_best_fixed, seconds]
plots:
  - dots:
      x: strategy
      y: over_best_fixed
      by: device
      number: Figure 7.1
      caption: >-
        The time in the operators, against that of the best fixed flavour. The published times are
        of whole runs.
  - dots:
      x: reuse
      y: kernel_seconds
      by: layout
      facet: device
      log: true
      pool: [matrix, unroll]
      caption: The fixed flavours. At the scale quick the CPU has a shorter series than the GPU.
claims:
  - text: On a GPU, each of the four greedy strategies beats a random choice.
    source: Section 7.3.1, Figure 7.1
    scales: [quick, paper]
    published-with: {scale: paper}
    where: {device: gpu}
    ratio:
      value: over_best_fixed
      of: {strategy: random}
      to: {strategy: [epsilon-greedy, vw-greedy, epsilon-first, epsilon-decreasing]}
      each: strategy
      at-least: 1
  - text: On a CPU, each of the four greedy strategies beats a random choice.
    source: Section 7.3.1, Figure 7.1
    scales: [quick, paper]
    published-with: {scale: paper}
    where: {device: "opencl:pocl"}
    ratio:
      value: over_best_fixed
      of: {strategy: random}
      to: {strategy: [epsilon-greedy, vw-greedy, epsilon-first, epsilon-decreasing]}
      each: strategy
      at-least: 1
