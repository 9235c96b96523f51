analysis: mp
title: Raw distances, five neighbours and eight channels beside STUMPY
question: >-
  How fast is one core on the other kinds of matrix profile, beside STUMPY's aamp, its stump with
  k = 5, and its mstump?
timed: true
skip-absent-devices: true
data: {generator: walk, length: 8192}
grid: {window: 100, threads: 1}
scales: {smoke: {data: {length: 600}}}
cases:
  - {name: raw, grid: {device: cpu, raw: true}, scales: &raw {paper: {data: {length: 32768}}}}
  - {name: "raw, STUMPY", grid: {driver: stumpy, raw: true}, scales: *raw}
  - name: five neighbours
    grid: {device: cpu, neighbours: 5}
    scales: &ranked {paper: {data: {length: 131072}}}
  - {name: "five neighbours, STUMPY", grid: {driver: stumpy, neighbours: 5}, scales: *ranked}
  - name: eight channels
    data: {variables: 8}
    grid: {device: cpu}
    scales: &channels {paper: {data: {length: 16384}}}
  - {name: "eight channels, STUMPY", data: {variables: 8}, grid: {driver: stumpy}, scales: *channels}
table-steps: [over-peers]
columns: [implementation, peer_setting, windows, cells_per_second, speedup, profile_sum, answer_gap]
plots:
  - dots:
      x: case
      y: cells_per_second
      log: true
      pool: [raw, neighbours]
      caption: The median of the repetitions, with their range. STUMPY is left out if it is not installed.
claims:
  - text: STUMPY gives the same answers, to 1e-6.
    where: {driver: stumpy}
    expect: {answer_gap: {at-most: 1e-6}}
  - text: Without normalisation, Quadrat is 20 times as fast.
    scales: [paper]
    where: {case: raw}
    expect: {speedup: {at-least: 20}}
  - text: For five neighbours, Quadrat is 20 times as fast.
    scales: [paper]
    where: {case: five neighbours}
    expect: {speedup: {at-least: 20}}
  - text: On eight channels, Quadrat is 20 times as fast.
    scales: [paper]
    where: {case: eight channels}
    expect: {speedup: {at-least: 20}}
    difference: >-
      Every cell needs a root for each channel and a sort, and the kernel waits for its loads. No
      cell is skipped, as it is for one channel.
