analysis: rqa
title: One thread, OpenMP and tuned OpenCL
question: >-
  How much do threads, and then the tuned operators, gain on a CPU, and where do Quadrat's own paths
  stand?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figure 7.2 and Table E.68.
timed: true
skip-absent-devices: true
data: {dataset: potsdam-2014}
grid: {dimension: 5, delay: 3, compare: at-most, precision: 32, radius-fraction: 0.05}
scales:
  smoke: {data: {length: 500}}
  quick: {data: {length: 8000}}
cases:
  - {name: one thread, grid: {design: scalar, device: cpu, threads: 1}}
  - {name: OpenMP, grid: {design: scalar, device: cpu}}
  - name: tuned OpenCL
    grid: {design: operators, strategy: epsilon-first, device: "opencl:pocl"}
    scales: {smoke: {grid: {unroll: 1}}, quick: {grid: {tile: 1000, unroll: 1}}}
  - {name: "Quadrat, CPU", grid: {design: tuned, device: cpu}}
  - {name: "Quadrat, GPU", grid: {design: tuned, device: gpu}}
published:
  - with: {vectors: 1069404}
    beside: {}
    columns: [case, seconds, cells_per_second]
    rows:
      [[one thread, 94599.97, 1.21e7], [OpenMP, 5080.1, 2.25e8], [tuned OpenCL, 1549.47, 7.38e8]]
columns: [vectors, seconds, cells_per_second]
plots:
  - dots:
      x: case
      y: cells_per_second
      by: origin
      log: true
      number: Figure 7.2
      caption: As speeds, since the published runs took the whole series.
claims:
  - text: On the same cores, the tuned operators take 30% of the time of an OpenMP program.
    source: Section 7.3.2, Figure 7.2
    scales: [paper]
    published-with: another author's OpenMP program, Commandline RQA Multithreaded
    ratio: {value: seconds, of: {case: OpenMP}, to: {case: tuned OpenCL}, about: 3.3}
