analysis: bccd
title: The scoring loop on a CPU and a GPU
question: >-
  From how many variables on does the kernel beat the loop in C, and where do the tuned paths stand?
source: >-
  The bachelor's thesis on accelerating BCCD with CUDA, Figure 3.4. Its times of 0.00 s and of over
  750 s are left out.
timed: true
skip-absent-devices: true
data: {generator: linear-gaussian, variables: 5, length: 1000}
grid: {variables: [5, 10, 20, 30, 40]}
scales:
  smoke: {grid: {variables: [5, 10]}}
  quick: {grid: {variables: [5, 10, 20, 40]}}
cases:
  - {name: C, grid: {design: per-structure, device: cpu, threads: 1}}
  - {name: "GPU, float64", grid: {design: per-structure, device: gpu}}
  - {name: "GPU, float32", grid: {design: per-structure, precision: 32, device: gpu}}
  - {name: "PoCL, float64", grid: {design: per-structure, device: "opencl:pocl"}}
  - {name: "tuned, one core", grid: {design: published, device: cpu, threads: 1}}
  - {name: "tuned, GPU", grid: {design: published, device: gpu}}
published:
  - with: {case: MATLAB}
    columns: [variables, scoring_seconds]
    rows: [[5, 0.61], [10, 13.4], [20, 40.1], [30, 108.99], [40, 169.58]]
  - with: {case: Python with NumPy}
    columns: [variables, scoring_seconds]
    rows: [[5, 0.6], [10, 216.21], [20, 636.07]]
  - with: {case: Python}
    columns: [variables, scoring_seconds]
    rows: [[5, 0.47], [10, 180.95], [20, 531.78]]
  - with: {case: C}
    columns: [variables, scoring_seconds]
    rows: [[10, 0.34], [20, 1.03], [30, 2.59], [40, 2.88]]
  - with: {case: "GPU, float64"}
    columns: [variables, scoring_seconds]
    rows: [[5, 0.02], [10, 0.22], [20, 0.45], [30, 1.0], [40, 1.09]]
  - with: {case: "GPU, float32"}
    columns: [variables, scoring_seconds]
    rows: [[5, 0.02], [10, 0.21], [20, 0.37], [30, 0.77], [40, 0.78]]
columns: [sets_of_5, scoring_seconds, seconds_in_search, edge_count]
plots:
  - lines:
      x: variables
      y: scoring_seconds
      by: case
      facet: origin
      log: true
      number: Figure 3.4
      caption: >-
        The thesis's designs count their loop or kernel alone, and the tuned paths the whole search.
claims:
  - text: From 10 variables on, the GPU beats C.
    source: Chapter 3, Figure 3.4
    scales: [quick, paper]
    where: {variables: [10, 20, 30, 40]}
    ratio: {value: scoring_seconds, of: {case: C}, to: {case: "GPU, float64"}, each: variables, at-least: 1}
