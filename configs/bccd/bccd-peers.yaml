analysis: bccd
title: BCCD beside other tools
question: >-
  How long does one core take from a file to a graph, beside causal-learn's FCI? They are different
  methods, and the study bccd-accuracy compares their graphs.
timed: true
skip-absent-devices: true
data: {generator: linear-gaussian, variables: 40, length: 10000, degree: 3, hidden: 0.05}
grid: {variables: [20, 40], threads: 1}
scales: {smoke: {data: {length: 500}, grid: {variables: 8}}, paper: {grid: {variables: [20, 40, 80]}}}
cases:
  - {name: Quadrat, grid: {device: cpu}}
  - {name: peers, grid: {driver: fci, alpha: 0.05}}
table-steps: [over-peers]
columns: [implementation, peer_setting, total_seconds, speedup, edge_count]
plots:
  - dots:
      x: implementation
      y: total_seconds
      facet: variables
      log: true
      caption: The median of the repetitions, with their range. A tool that is not installed is left out.
claims:
  - text: At 40 variables Quadrat is twenty times as fast.
    scales: [quick, paper]
    where: {case: Quadrat, variables: 40}
    expect: {speedup: {at-least: 20}}
