analysis: rqa
title: Speed of the tuned paths
question: >-
  How many cells of the matrix does each path get through in a second, with all three histograms?
  The reference and cpu use one core; PoCL uses all of them.
timed: true
skip-absent-devices: true
data: {length: 5000}
grid:
  device: [reference, cpu, "opencl:pocl", gpu]
  threads: 1
  precision: [32, 64]
scales:
  smoke: {data: {length: 2000}, grid: {precision: 32}}
  paper: {data: {length: 30000}}
cases:
  - name: rossler
    data: {generator: rossler}
    grid: {dimension: 3, delay: 6, radius: 1.2}
  - name: noise
    data: {generator: uniform}
    grid: {dimension: 3, delay: 1, radius: 0.5}
  - name: weather
    data: {generator: weather}
    grid: &weather {dimension: 5, delay: 3, radius: 5.2}
  - name: long weather
    data: {generator: weather, length: 1048576}
    grid: {<<: *weather, device: gpu}
plots:
  - dots:
      x: device
      y: cells_per_second
      by: precision
      facet: case
      log: true
      caption: The median of the repetitions, with their range. All N² cells are counted.
claims:
  - text: The tuned path gives the result of the plain one, to the bit.
    where: {case: noise, precision: 32, device: [reference, cpu]}
    identical: digest
  - text: On one core the tuned path is at least five times as fast as the plain one.
    scales: [quick, paper]
    where: {case: rossler, precision: 32}
    ratio: {value: cells_per_second, of: {device: cpu}, to: {device: reference}, at-least: 5}
  - text: A GPU analyses a million points in float32 within 0.6 seconds.
    where: {case: long weather, precision: 32}
    expect: {seconds: {at-most: 0.6}}
