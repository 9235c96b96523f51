analysis: dtw
title: An insect's electrical penetration graph
question: >-
  How long does a search through 1,499,000 points take, beside published GPU and FPGA times?
source: >-
  Huang, Dai, Sun, Wang, Wang and Yang, "DTW-Based Subsequence Similarity Search on AMD
  Heterogeneous Computing Platform", Table III. It gives neither its band nor its threshold.
timed: true
skip-absent-devices: true
data: {dataset: sart-epg}
query: {dataset: sart-epg-query}
grid: {band: 0.05, threshold: 10, exclusion: 0}
scales: {smoke: {data: {length: 20000}}, quick: {data: {length: 80000}}}
cases:
  - {name: baseline, grid: {design: baseline, device: cpu, threads: 1}}
  - {name: "by segment, GPU", grid: {design: paper, device: gpu}}
  - {name: "by segment, PoCL", grid: {design: paper, device: "opencl:pocl"}}
  - {name: "tuned, one core", grid: {design: tuned, device: cpu, threads: 1}}
  - {name: "tuned, GPU", grid: {design: tuned, device: gpu}}
published:
  - with: {windows: 1498641}
    beside: {}
    columns: [case, total_seconds]
    rows:
      - ["by segment, GPU", 1.205]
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
        approximate. The series has the published length only at the scale paper.
claims:
  - text: The paper's design is 66.7 times as fast as an earlier one for a GPU, and 1.86 times as fast as one for an FPGA.
    source: Section V.B, Table III
    published: It takes 1.205 s, where Sart and others report 80.39 s and 2.24 s.
    needs: those authors' programs, and an FPGA
