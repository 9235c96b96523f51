analysis: mp
title: The matrix profile against the hardware's limit
question: >-
  Which share of a device's measured peak does the tuned path reach, and what does a unit of work
  cost once there is ten times as much? Every cell is screened in float32.
timed: true
skip-absent-devices: true
repetitions: 2
data: {generator: normal, length: 4194304}
cases:
  - name: one core
    grid: {<<: &workload {window: 100, prune: "off"}, device: cpu, threads: 1, length: [70000, 221359]}
    data: {length: 221359}
    scales: {smoke: {grid: {length: [1000, 3162]}}}
  - {name: GPU, grid: {<<: *workload, device: gpu, length: [1326355, 4194304]}}
  - {name: peaks, data: {length: 1000}, grid: {driver: peaks, device: [cpu, gpu]}}
table-steps: [share-of-peak]
columns: [work, seconds, peak_operations, share_of_peak, relative_cost]
plots:
  - lines:
      x: work
      y: share_of_peak
      by: case
      log-x: true
      where: {case: [one core, GPU]}
      caption: Operations are counted from the design, and the time is that of the whole analysis.
claims:
  - text: On one core, ten times the work takes at most twelve times as long.
    scales: [quick, paper]
    where: {case: one core}
    expect: {relative_cost: {at-most: 1.2}}
  - text: On a GPU, ten times the work takes at most twelve times as long.
    where: {case: GPU}
    expect: {relative_cost: {at-most: 1.2}}
