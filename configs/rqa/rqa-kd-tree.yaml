analysis: rqa
title: A k-d tree
question: >-
  Does a k-d tree create the matrix faster than brute force on a CPU?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figures 6.21 to 6.24 and Tables E.48 to E.50. There, 16 threads of brute
  force met one thread of SciPy's and scikit-learn's trees. Here, all cores meet one thread of
  nanoflann's. Repetitions on one draw of the data stand for its ten draws.
timed: true
skip-absent-devices: true
data: {generator: uniform, length: 1100}
grid:
  precision: 32
  vectors: 1000
  dimension: {from: 1, to: 20}
  delay: 2
  radius-fraction: {from: 0.1, to: 1, step: 0.1}
  generator: [uniform, normal, exponential, cauchy]
scales:
  smoke: {grid: {vectors: 200, dimension: 2, radius-fraction: 0.1, generator: uniform}}
  quick: {grid: {vectors: 1000, dimension: [1, 2, 4, 10, 20], radius-fraction: 0.3}}
cases:
  - {name: brute force, grid: {design: a, device: "opencl:pocl"}}
  - {name: k-d tree, grid: {design: kd-tree, device: cpu, threads: 1}}
published:
  - with: {case: brute force, generator: uniform}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.0006], [2, 0.0007], [4, 0.0012], [6, 0.0016], [8, 0.002], [10, 0.0024], [15, 0.0034],
       [20, 0.0045]]
  - with: {case: SciPy, generator: uniform}
    beside: {case: k-d tree, generator: uniform}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.426], [2, 0.4303], [4, 0.4729], [6, 0.4981], [8, 0.525], [10, 0.5378], [15, 0.5718],
       [20, 0.5771]]
  - with: {case: scikit-learn, generator: uniform}
    beside: {case: k-d tree, generator: uniform}
    columns: [dimension, seconds_in_create]
    rows:
      [[1, 0.0844], [2, 0.094], [4, 0.1092], [6, 0.1093], [8, 0.1099], [10, 0.1106], [15, 0.1103],
       [20, 0.1112]]
columns: [RR, seconds_in_create]
plots:
  - lines:
      x: dimension
      y: seconds_in_create
      by: case
      facet: generator
      log: true
      number: Figures 6.21 to 6.24
      pool: radius-fraction
      caption: Each distribution, pooled over the radii.
claims:
  - text: On a CPU, brute force beats a k-d tree at every dimension.
    source: Section 6.3.2, Figure 6.24
    difference: The tree here is written in C++, and needs no conversion of its result in Python.
    scales: [quick, paper]
    published-with: the trees of SciPy and scikit-learn, against 16 threads
    where: {generator: uniform}
    ratio: {value: seconds_in_create, of: {case: k-d tree}, to: {case: brute force}, each: dimension, at-least: 1}
