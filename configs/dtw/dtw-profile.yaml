analysis: dtw
title: Where the paper's design spends its time
question: >-
  How does the time divide among the OpenCL calls and the kernels?
source: >-
  Huang, Dai, Sun, Wang, Wang and Yang, "DTW-Based Subsequence Similarity Search on AMD
  Heterogeneous Computing Platform", Table I.
timed: true
skip-absent-devices: true
data: {generator: walk, length: 1000000}
query: {generator: walk, length: 128, seed: 1}
grid: {design: paper, cold-build: true, band: 0.05, threshold: 2.5, exclusion: 0}
scales: {smoke: {data: {length: 10000}, grid: {cold-build: false}}, quick: {data: {length: 150000}}}
cases:
  - {name: GPU, grid: {device: gpu}}
  - {name: PoCL, grid: {device: "opencl:pocl"}}
published:
  - with: {case: GPU}
    columns: [call, percent]
    rows:
      - [clBuildProgram, 48.81]
      - [clWaitForEvents, 17.58]
      - [clEnqueueWriteBuffer, 10.31]
      - [DTW, 9.49]
      - [clEnqueueReadBuffer, 5.49]
      - [clCreateCommandQueue, 4.15]
      - [LowerBound, 1.74]
      - [Distance, 1.15]
      - [clEnqueueNDRangeKernel, 1.05]
      - [clReleaseMemObject, 0.17]
table-steps: [calls]
columns: [call, percent, kernel_percent, setup_seconds, compute_seconds]
plots:
  - dots:
      x: call
      y: percent
      by: case
      number: Table I
      caption: Every run builds the program afresh, past the cache that today's drivers keep.
  - dots:
      x: case
      y: [read_seconds, setup_seconds, compute_seconds, write_seconds]
      caption: Time by phase. The set-up has the queue and the program.
claims:
  - text: On a GPU, the kernels take only a small part of the time.
    source: Section V.B, Table I
    published: The three kernels take 12.4%.
    difference: A newer GPU shortens the kernels far more than it does the building.
    scales: [quick, paper]
    published-with: {scale: paper}
    where: {case: GPU, design: paper}
    expect: {kernel_percent: {at-most: 25}}
