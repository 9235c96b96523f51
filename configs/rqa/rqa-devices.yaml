analysis: rqa
title: Several devices
question: >-
  How do the carry-over wavefront and independent tiles scale with the devices? PoCL counts as one
  device, unless POCL_DEVICES names more.
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figure 7.3 and Table E.69.
timed: true
skip-absent-devices: true
data: {dataset: potsdam-2014}
grid: {dimension: 5, delay: 3, compare: at-most, precision: 32, radius-fraction: 0.05, devices: [1, 2, 3, 4],
  device: [gpu, "opencl:pocl"]}
scales:
  smoke: {data: {length: 500}, grid: {tile: 200}}
  quick: {data: {length: 6000}, grid: {tile: 500}}
cases:
  - name: wavefront
    grid: {design: operators, strategy: epsilon-greedy}
    scales: {smoke: &small {grid: {unroll: 1}}, quick: *small}
  - {name: independent tiles, grid: {design: tuned}}
published:
  - with: {device: "GTX 690, published", case: wavefront}
    beside: {device: gpu, case: wavefront}
    columns: [devices, seconds, cells_per_second]
    rows:
      [[1, 305.39, 3.745e9], [2, 163.11, 7.011e9], [3, 120.45, 9.495e9], [4, 107.53, 1.064e10]]
columns: [seconds, cells_per_second]
plots:
  - lines:
      x: devices
      y: cells_per_second
      by: case
      facet: device
      log: true
      number: Figure 7.3
      caption: As speeds, since the published runs took the whole series.
claims:
  - text: The wavefront is 2.84 times as fast on four GPUs as on one.
    source: Section 7.3.3, Figure 7.3
    scales: [quick, paper]
    published-with: {scale: paper}
    where: {device: gpu, case: wavefront}
    ratio: {value: seconds, of: {devices: 1}, to: {devices: 4}, about: 2.84}
  - text: Independent tiles are at least 2.84 times as fast on four GPUs.
    own: true
    scales: [quick, paper]
    where: {device: gpu, case: independent tiles}
    ratio: {value: seconds, of: {devices: 1}, to: {devices: 4}, at-least: 2.84}
