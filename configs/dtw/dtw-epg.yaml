analysis: dtw
title: An insect's electrical penetration graph
question: >-
  How long does a search through 1,499,000 points take, beside published GPU and FPGA times?
source: >-
  Huang, Dai, Sun, Wang, Wang and Yang, "DTW-Based Subsequence Similarity Search on AMD
  Heterogeneous Computing Platform", Table III. It gives neither its band nor its threshold.
timed: true
skip-absent-devices: true
repetitions: 2
data: {dataset: sart-epg}
query: {dataset: sart-epg-query}
grid: {band: 0.05, threshold: 10, exclusion: 0}
scales: {smoke: {data: {length: 20000}}}
cases:
  - {name: baseline, grid: {design: baseline, device: cpu, threads: 1}}
  - {name: "paper, GPU", grid: {design: paper, device: gpu}}
  - {name: "paper, PoCL", grid: {design: paper, device: "opencl:pocl"}}
  - {name: "tuned, one core", grid: {design: tuned, device: cpu, threads: 1}}
  - {name: "tuned, GPU", grid: {design: tuned, device: gpu}}
published:
  - with: {windows: 1498641}
    beside: {}
    columns: [case, total_seconds]
    rows:
      - ["paper, GPU", 1.205]
      - ["Sart et al., GPU", 80.39]
      - ["Sart et al., FPGA", 2.24]
      - ["Wang et al., FPGA", 0.011]
columns: [windows, total_seconds, seconds, found, approximate]
plots:
  - dots:
      x: case
      y: total_seconds
      by: origin
      log: true
      number: Table III
      caption: >-
        The FPGA times and that of Sart et al. are published values only. The paper's design is
        approximate.
claims:
  - text: On a GPU the paper's design finishes within 1.205 seconds.
    scales: [quick, paper]
    where: {case: "paper, GPU"}
    expect: {total_seconds: {at-most: 1.205}}
