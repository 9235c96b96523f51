analysis: rqa
title: The five designs of the paper
question: >-
  Which of the designs A to E is fastest, by dimension, with the OpenCL optimiser off and on?
source: >-
  Rawald, Sips, Marwan and Leser, "Massively Parallel Analysis of Similarity Matrices on
  Heterogeneous Hardware", Table 1 and Figures 4 and 5, whose values are not in its text. The sine
  has eight samples to a period, as in its Figure 1.
timed: true
repetitions: 2
skip-absent-devices: true
data: {generator: sine, period: 8, length: 10000}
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
    scales: {quick: {grid: {vectors: 2000, dimension: [1, 4, 32]}}}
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
  - text: >-
      On a GPU design C, which stores no matrix, beats B at dimension 1.
    scales: [quick, paper]
    where: {device: gpu, optimiser: "on", dimension: 1}
    ratio:
      {value: kernel_seconds, of: {design: b}, to: {design: c}, at-least: 1}
  - text: >-
      On a CPU design C, which stores no matrix, beats B at dimension 1.
    scales: [quick, paper]
    where: {device: "opencl:pocl", optimiser: "on", dimension: 1}
    ratio:
      {value: kernel_seconds, of: {design: b}, to: {design: c}, at-least: 1}
  - text: >-
      On a GPU B beats C at dimension 32, so that no design wins everywhere.
    scales: [quick, paper]
    where: {device: gpu, optimiser: "on", dimension: 32}
    ratio:
      {value: kernel_seconds, of: {design: c}, to: {design: b}, at-least: 1}
  - text: >-
      On a CPU B beats C at dimension 32, so that no design wins everywhere.
    scales: [quick, paper]
    where: {device: "opencl:pocl", optimiser: "on", dimension: 32}
    ratio:
      {value: kernel_seconds, of: {design: c}, to: {design: b}, at-least: 1}
  - text: >-
      On a GPU, vectors by row are slow, taken as 1.5 times as slow at dimension 32.
    scales: [quick, paper]
    where: {device: gpu, optimiser: "on", dimension: 32}
    ratio:
      {value: kernel_seconds, of: {design: a}, to: {design: b}, at-least: 1.5}
  - text: >-
      On a CPU, design E beats B.
    scales: [quick, paper]
    where: {device: "opencl:pocl", optimiser: "on"}
    ratio:
      {value: kernel_seconds, of: {design: b}, to: {design: e}, at-least: 1}
