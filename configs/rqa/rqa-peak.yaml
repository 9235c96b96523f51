analysis: rqa
title: RQA against the hardware's limit
question: >-
  Which share of a device's measured peak does the tuned path reach, and what does a unit of work
  cost once there is ten times as much?
timed: true
skip-absent-devices: true
repetitions: 2
data: {generator: weather, length: 1048588}
cases:
  - name: one core
    grid: {<<: &workload {dimension: 5, delay: 3, radius: 5.2, precision: 32, prune: "off"}, device: cpu, threads: 1, vectors: [20000, 63246]}
    data: {length: 63258}
    scales: {smoke: {grid: {vectors: [1000, 3162]}}}
  - {name: GPU, grid: {<<: *workload, device: gpu, vectors: [331589, 1048576]}}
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
