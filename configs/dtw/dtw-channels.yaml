analysis: dtw
title: DTW search in six channels beside dtaidistance
question: >-
  How fast does one core find the best match of six channels that are warped together, raw and
  normalised? dtaidistance does not normalise windows, so NumPy does that for it, and its time counts.
timed: true
skip-absent-devices: true
data: {generator: walk, variables: 6, length: 20000}
query: {generator: walk, variables: 6, length: 128, seed: 1}
grid: {band: 0.1, raw: [false, true], threads: 1}
scales: {smoke: {data: {length: 1000}}, paper: {data: {length: 100000}}}
cases:
  - {name: Quadrat, grid: {device: cpu}}
  - {name: peers, grid: {driver: dtaidistance}}
table-steps: [over-peers]
columns: [implementation, peer_setting, points_per_second, speedup, best_start, best_distance, answer_gap]
plots:
  - dots:
      x: implementation
      y: points_per_second
      facet: raw
      log: true
      caption: The median of the repetitions, with their range. dtaidistance is left out if it is not installed.
claims:
  - text: dtaidistance gives the same answer, to 1e-9.
    where: {case: peers}
    expect: {answer_gap: {at-most: 1e-9}}
  - text: Quadrat is 100 times as fast.
    scales: [paper]
    where: {case: Quadrat}
    expect: {speedup: {at-least: 100}}
    difference: >-
      dtaidistance abandons early too, and in six normalised channels over half of the windows survive
      the lower bounds.
