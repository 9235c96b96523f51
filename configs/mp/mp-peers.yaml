analysis: mp
title: The matrix profile beside other tools
question: >-
  How fast is one core, beside SCAMP and STUMPY? All answer in float64, and find the index.
timed: true
skip-absent-devices: true
data: {generator: walk, length: 16384}
grid: {window: 100, threads: 1}
scales: {smoke: {data: {length: 2000}}, paper: {data: {length: 131072}}}
cases:
  - {name: Quadrat, grid: {device: cpu}}
  - {name: peers, grid: {driver: [scamp, stumpy]}}
table-steps: [over-peers]
columns: [implementation, peer_setting, cells_per_second, speedup, profile_sum, answer_gap]
plots:
  - dots:
      x: implementation
      y: cells_per_second
      facet: window
      log: true
      caption: The median of the repetitions, with their range. A tool that is not installed is left out.
claims:
  - text: The other tools give the same answer, to 1e-4.
    where: {case: peers}
    expect: {answer_gap: {at-most: 1e-4}}
  - text: Quadrat is ten times as fast as the better of them.
    scales: [paper]
    where: {case: Quadrat}
    expect: {speedup: {at-least: 10}}
