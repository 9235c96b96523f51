analysis: dtw
title: Speed by the width of the band
question: >-
  How much faster than a scalar search with the UCR Suite's cascade are the paper's design and the
  tuned paths, on a random walk?
source: >-
  Huang, Dai, Sun, Wang, Wang and Yang, "DTW-Based Subsequence Similarity Search on AMD
  Heterogeneous Computing Platform", Figure 6. It does not give its threshold.
timed: true
skip-absent-devices: true
repetitions: 2
data: {generator: walk, length: 1000000}
query: {generator: walk, length: 128, seed: 1}
grid: {band: [0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], threshold: 2.5, exclusion: 0}
scales:
  smoke: {data: {length: 10000}, grid: {band: 0.1}}
  quick: {data: {length: 200000}, grid: {band: [0.05, 0.1, 0.3, 0.5, 0.9]}}
cases:
  - {name: baseline, grid: {design: baseline, device: cpu, threads: 1}}
  - {name: "paper, GPU", grid: {design: paper, device: gpu}}
  - {name: "paper, PoCL", grid: {design: paper, device: "opencl:pocl"}}
  - {name: "tuned, one core", grid: {design: tuned, device: cpu, threads: 1}}
  - {name: "tuned, GPU", grid: {design: tuned, device: gpu}}
published:
  - with: {case: "paper, GPU"}
    columns: [band, speedup, mean_speedup]
    rows: [[0.1, 6.67, 5.5]]
table-steps: [over-baseline]
columns: [seconds, speedup, mean_speedup, found, approximate]
plots:
  - lines:
      x: band
      y: seconds
      by: case
      log: true
      number: Figure 6
      caption: >-
        The time of the search, without building kernels. The paper's design is approximate.
  - lines: {x: band, y: speedup, by: case, log: true, caption: Speed-up over the baseline.}
claims:
  - text: On a GPU the paper's design is 5.5 times as fast as the baseline, on average.
    scales: [quick, paper]
    where: {case: "paper, GPU"}
    expect: {mean_speedup: {at-least: 5.5}}
  - text: At a band of 0.1 it is 6.67 times as fast.
    scales: [quick, paper]
    where: {case: "paper, GPU", band: 0.1}
    expect: {speedup: {at-least: 6.67}}
  - text: The tuned path beats the baseline at every band, on one core.
    own: true
    scales: [quick, paper]
    where: {case: "tuned, one core"}
    expect: {speedup: {at-least: 1}}
