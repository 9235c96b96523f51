analysis: dtw
title: A long electrocardiogram
question: >-
  How fast is a series searched that is streamed from its file?
source: >-
  Huang, Dai, Sun, Wang, Wang and Yang, "DTW-Based Subsequence Similarity Search on AMD
  Heterogeneous Computing Platform", Table II. It does not give its threshold.
timed: true
skip-absent-devices: true
repetitions: 1
data: {dataset: ucr-ecg}
query: {dataset: ucr-ecg-query}
grid: {band: 0.05, threshold: 2, exclusion: 0}
scales: {smoke: {data: {length: 20000}}, quick: {data: {length: 10000000}}}
cases:
  - {name: baseline, grid: {design: baseline, device: cpu, threads: 1}}
  - {name: "paper, GPU", grid: {design: paper, device: gpu}}
  - {name: "paper, PoCL", grid: {design: paper, device: "opencl:pocl"}}
  - {name: "tuned, one core", grid: {design: tuned, device: cpu, threads: 1}}
  - {name: "tuned, GPU", grid: {design: tuned, device: gpu}}
published:
  - with: {windows: 8.5e9}
    beside: {}
    columns: [case, seconds, points_per_second, speedup]
    rows:
      - [baseline, 1080, 7.87e6, 1]
      - ["paper, GPU", 576.6, 1.474e7, 1.87]
table-steps: [over-baseline]
columns: [windows, seconds, points_per_second, speedup, found, approximate]
plots:
  - dots:
      x: case
      y: points_per_second
      by: origin
      log: true
      number: Table II
      caption: >-
        As speeds. The measured ones include reading the file. The paper's design is approximate.
  - matches: {where: {case: "tuned, one core"}, caption: The matches within the threshold.}
claims:
  - text: On a GPU the paper's design is 1.87 times as fast as the baseline.
    scales: [quick, paper]
    where: {case: "paper, GPU"}
    expect: {speedup: {at-least: 1.87}}
