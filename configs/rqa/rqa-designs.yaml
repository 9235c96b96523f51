analysis: rqa
title: The five designs of the paper
question: >-
  Which of the designs A to E is fastest, by dimension, with the OpenCL optimiser off and on?
source: >-
  Rawald, Sips, Marwan and Leser, "Massively Parallel Analysis of Similarity Matrices on
  Heterogeneous Hardware", Table 1 and Figures 4 and 5, whose values are not in its text. Nor is the
  period of its sine. A long one makes creating the matrix the larger part of the time, as it is there.
timed: true
skip-absent-devices: true
data: {generator: sine, period: 1000, length: 10000}
grid:
  design: [a, b, c, d, e]
  precision: 32
  dimension: {from: 1, to: 32}
  delay: 2
  optimiser: ["off", "on"]
  radius: 1
scales:
  smoke: {grid: {vectors: 200, design: [a, c], optimiser: "on", dimension: 2}}
  quick: {grid: {dimension: [1, 2, 4, 8, 16, 32]}}
cases:
  - {name: GPU, grid: {device: gpu}}
  - name: CPU
    grid: {device: "opencl:pocl"}
    scales:
      quick: {grid: {vectors: 2000, dimension: [1, 8, 32]}}
      paper: {grid: {dimension: [1, 2, 4, 8, 16, 32]}}
columns: [seconds_in_create, seconds_in_vertical, seconds_in_diagonal, kernel_seconds]
plots:
  - lines:
      x: dimension
      y: kernel_seconds
      by: design
      facet: device
      where: {optimiser: "off"}
      number: Figure 4
      log: true
      caption: >-
        The three operators together, with the optimiser off. At the scale quick the CPU has a
        smaller matrix than the GPU.
  - lines:
      x: dimension
      y: kernel_seconds
      by: design
      facet: device
      where: {optimiser: "on"}
      number: Figure 5
      log: true
      caption: >-
        The three operators together, with the optimiser on. At the scale quick the CPU has a
        smaller matrix than the GPU.
claims:
  - text: On a GPU, design C, which stores no matrix, beats B at small dimensions and loses at large ones.
    source: Section 5.2, Figure 5
    published: On the NVIDIA GPU they break even at dimension 3.
    scales: [quick, paper]
    where: {device: gpu, optimiser: "on"}
    ratio:
      - {value: kernel_seconds, of: {design: b, dimension: 1}, to: {design: c, dimension: 1}, at-least: 1}
      - {value: kernel_seconds, of: {design: c, dimension: 32}, to: {design: b, dimension: 32}, at-least: 1}
    control:
      text: design C takes longer at dimension 32 than at 1
      where: {device: gpu, optimiser: "on", design: c}
      ratio: {value: kernel_seconds, of: {dimension: 32}, to: {dimension: 1}, at-least: 1.25}
  - text: On a GPU, design B, which the paper recommends, is among the two fastest at dimension 32.
    source: Section 5.2, Figure 5
    published: It is so on all three devices.
    difference: Here design D, which reads a matrix of bits, finds the lines faster, and B is close to E.
    scales: [quick, paper]
    where: {device: gpu, optimiser: "on", dimension: 32}
    rank: {value: kernel_seconds, of: {design: b}, among: design, at-most: 2}
    control:
      text: design C takes longer at dimension 32 than at 1
      where: {device: gpu, optimiser: "on", design: c}
      ratio: {value: kernel_seconds, of: {dimension: 32}, to: {dimension: 1}, at-least: 1.25}
  - text: On a CPU, design C, which stores no matrix, beats B at small dimensions and loses at large ones.
    source: Section 5.2, Figure 5
    published: On the NVIDIA GPU they break even at dimension 3.
    scales: [quick, paper]
    published-with: {vectors: {at-least: 9938}}
    where: {device: "opencl:pocl", optimiser: "on"}
    ratio:
      - {value: kernel_seconds, of: {design: b, dimension: 1}, to: {design: c, dimension: 1}, at-least: 1}
      - {value: kernel_seconds, of: {design: c, dimension: 32}, to: {design: b, dimension: 32}, at-least: 1}
    control:
      text: design C takes longer at dimension 32 than at 1
      where: {device: "opencl:pocl", optimiser: "on", design: c}
      ratio: {value: kernel_seconds, of: {dimension: 32}, to: {dimension: 1}, at-least: 1.25}
  - text: On a CPU, design B, which the paper recommends, is among the two fastest at dimension 32.
    source: Section 5.2, Figure 5
    published: It is so on all three devices.
    scales: [quick, paper]
    published-with: {vectors: {at-least: 9938}}
    where: {device: "opencl:pocl", optimiser: "on", dimension: 32}
    rank: {value: kernel_seconds, of: {design: b}, among: design, at-most: 2}
    control:
      text: design C takes longer at dimension 32 than at 1
      where: {device: "opencl:pocl", optimiser: "on", design: c}
      ratio: {value: kernel_seconds, of: {dimension: 32}, to: {dimension: 1}, at-least: 1.25}
  - text: On a GPU, vectors by row (design A) are slower than by column (B).
    source: Section 5.2, Figure 5
    published: The text gives no factor.
    scales: [quick, paper]
    where: {device: gpu, optimiser: "on", dimension: 32}
    ratio: {value: kernel_seconds, of: {design: a}, to: {design: b}, at-least: 1}
    control:
      text: design C takes longer at dimension 32 than at 1
      where: {device: gpu, optimiser: "on", design: c}
      ratio: {value: kernel_seconds, of: {dimension: 32}, to: {dimension: 1}, at-least: 1.25}
  - text: On a CPU, design E, which recycles the cells, beats B.
    source: Section 5.2, Figure 5
    published: At dimension 32 they take 0.31 s and 0.37 s, a factor of 1.2.
    difference: The RQA thesis found the opposite on its own CPU, so this depends on the processor.
    scales: [quick, paper]
    published-with: {vectors: {at-least: 9938}}
    where: {device: "opencl:pocl", optimiser: "on", dimension: 32}
    ratio: {value: kernel_seconds, of: {design: b}, to: {design: e}, about: 1.2}
    control:
      text: design C takes longer at dimension 32 than at 1
      where: {device: "opencl:pocl", optimiser: "on", design: c}
      ratio: {value: kernel_seconds, of: {dimension: 32}, to: {dimension: 1}, at-least: 1.25}
