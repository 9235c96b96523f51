analysis: dtw
title: A long electrocardiogram
question: >-
  How fast is a series searched that is streamed from its file?
source: >-
  Huang, Dai, Sun, Wang, Wang and Yang, "DTW-Based Subsequence Similarity Search on AMD
  Heterogeneous Computing Platform", Table II. It does not give its threshold.
timed: true
skip-absent-devices: true
data: {dataset: ucr-ecg}
query: {dataset: ucr-ecg-query}
grid: {band: 0.05, threshold: 2, exclusion: 0}
# So short a stretch has no match within 2.
scales: {smoke: {data: {length: 20000}}, quick: {data: {length: 150000}, grid: {threshold: 3}}}
cases:
  - {name: baseline, grid: {design: baseline, device: cpu, threads: 1}}
  - {name: "by segment, GPU", grid: {design: paper, device: gpu}}
  - {name: "by segment, PoCL", grid: {design: paper, device: "opencl:pocl"}}
  - {name: "tuned, one core", grid: {design: tuned, device: cpu, threads: 1}}
  - {name: "tuned, GPU", grid: {design: tuned, device: gpu}}
published:
  - with: {windows: 8.5e9}
    beside: {}
    columns: [case, seconds, points_per_second, speedup]
    rows:
      - [baseline, 1080, 7.87e6, 1]
      - ["by segment, GPU", 576.6, 1.474e7, 1.87]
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
  - text: On a GPU, the paper's design searches a long electrocardiogram 1.87 times as fast as the UCR Suite.
    source: Section V.B, Table II
    scales: [quick, paper]
    published-with: {scale: paper, data: original}
    where: {case: "by segment, GPU"}
    expect: {speedup: {about: 1.87}}
    difference: >-
      The paper's design normalises by segment, and so does not answer the baseline's question. The
      study dtw-segment-error counts what it misses.
    control:
      text: the paper's design finds as many matches as the baseline
      ratio: {value: found, of: {case: "by segment, GPU"}, to: {case: baseline}, at-least: 0.9, at-most: 1.1}
