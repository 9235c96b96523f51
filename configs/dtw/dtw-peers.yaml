analysis: dtw
title: DTW search beside other tools
question: >-
  How fast does one core find the best match, beside dtaidistance and tslearn? Neither normalises
  windows, so NumPy does that for them, and its time counts.
timed: true
skip-absent-devices: true
data: {generator: walk, length: 20000}
query: {generator: walk, length: 128, seed: 1}
grid: {band: [0.05, 0.1], threads: 1}
scales: {smoke: {data: {length: 2000}, grid: {band: 0.1}}, paper: {data: {length: 100000}}}
cases:
  - {name: Quadrat, grid: {device: cpu}}
  - {name: peers, grid: {driver: [dtaidistance, tslearn]}}
table-steps: [over-peers]
columns: [implementation, peer_setting, points_per_second, speedup, best_start, best_distance, answer_gap]
plots:
  - dots:
      x: implementation
      y: points_per_second
      facet: band
      log: true
      caption: The median of the repetitions, with their range. A tool that is not installed is left out.
claims:
  - text: The other tools give the same answer, to 1e-4.
    where: {case: peers}
    expect: {answer_gap: {at-most: 1e-4}}
  - text: Quadrat is faster than both.
    scales: [quick, paper]
    where: {case: Quadrat}
    expect: {speedup: {at-least: 1}}
