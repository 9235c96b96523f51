analysis: bccd
title: The work around the kernel
question: >-
  How much do the launches, the transfers and the host's weighing of the scores add to the kernel?
source: >-
  The bachelor's thesis on accelerating BCCD with CUDA, Figure 3.6.
timed: true
skip-absent-devices: true
data: {generator: linear-gaussian, variables: 5, length: 1000}
grid: {variables: [5, 10, 20, 30, 40]}
scales:
  smoke: {grid: {variables: [5, 10]}}
  quick: {grid: {variables: [5, 10, 20, 40]}}
cases:
  - {name: GPU, grid: {design: per-structure, device: gpu}}
  - {name: PoCL, grid: {design: per-structure, device: "opencl:pocl"}}
published:
  - with: {case: GPU}
    columns: [variables, seconds_in_loop, seconds_in_search, overhead_percent]
    rows:
      - [5, 0.02, 0.03, 50]
      - [10, 0.22, 0.29, 32]
      - [20, 0.45, 0.79, 76]
      - [30, 1.0, 1.22, 22]
      - [40, 1.09, 1.6, 47]
columns: [seconds_in_loop, seconds_in_search, overhead_percent]
plots:
  - lines:
      x: variables
      y: [seconds_in_loop, seconds_in_search]
      facet: case
      log: true
      number: Figure 3.6
      caption: The kernel, and the whole search.
  - lines: {x: variables, y: overhead_percent, by: case, log: true, caption: The difference.}
claims:
  - text: Even with the work around the kernel, the GPU is over 100 times as fast as the MATLAB original.
    source: Chapter 3, Figure 3.6
    published: At 40 variables they take 1.6 s and 169.58 s.
    needs: MATLAB and the original program
