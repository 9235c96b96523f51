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
data: {generator: walk, length: 1000000}
query: {generator: walk, length: 128, seed: 1}
grid: {band: [0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], threshold: 2.5, exclusion: 0}
scales:
  smoke: {data: {length: 10000}, grid: {band: 0.1}}
  quick: {data: {length: 30000}, grid: {band: [0.05, 0.1, 0.3, 0.9]}}
cases:
  - {name: baseline, grid: {design: baseline, device: cpu, threads: 1}}
  - {name: "by segment, GPU", grid: {design: paper, device: gpu}}
  - {name: "by segment, PoCL", grid: {design: paper, device: "opencl:pocl"}}
  - {name: "tuned, one core", grid: {design: tuned, device: cpu, threads: 1}}
  - {name: "tuned, GPU", grid: {design: tuned, device: gpu}}
published:
  - with: {case: "by segment, GPU"}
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
  - text: On a GPU, the paper's design beats the UCR Suite's cascade at every band, by 5.5 times on average.
    source: Section V.B, Figure 6
    scales: [quick, paper]
    published-with: {scale: paper}
    where: {case: "by segment, GPU"}
    expect: {mean_speedup: {about: 5.5}, speedup: {at-least: 1}}
    difference: >-
      The paper's design normalises by segment, and so does not answer the baseline's question. The
      study dtw-segment-error counts what it misses.
    control:
      text: the paper's design finds as many matches as the baseline
      ratio: {value: found, of: {case: "by segment, GPU"}, to: {case: baseline}, each: band, at-least: 0.9, at-most: 1.1}
  - text: The tuned path beats the baseline at every band, on one core.
    own: true
    scales: [quick, paper]
    where: {case: "tuned, one core"}
    expect: {speedup: {at-least: 1}}
