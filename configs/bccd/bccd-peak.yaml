analysis: bccd
title: BCCD against the hardware's limit
question: >-
  Which share of a device's measured peak does the tuned path of the published method reach, and what does a unit of work
  cost once there is ten times as much?
timed: true
skip-absent-devices: true
repetitions: 2
data: {generator: linear-gaussian, variables: 40, length: 2000, degree: 3, hidden: 0.05}
cases:
  - name: one core
    grid: {<<: &workload {design: published}, device: cpu, threads: 1, repeat: [3, 30]}
    scales: {smoke: {grid: {repeat: [1, 2]}}}
  - {name: GPU, grid: {<<: *workload, device: gpu, repeat: [100, 1000]}}
  - {name: peaks, grid: {driver: peaks, device: [cpu, gpu]}}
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
