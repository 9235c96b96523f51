analysis: mp
title: Scaling with paired bands
question: >-
  How does the scheme of paired bands of diagonals and an all-reduce scale, and where does it lose?
source: >-
  Pfeilschifter, "Time Series Analysis with Matrix Profile on HPC Systems", Figures 26 and 27,
  Tables 8, 9 and 21.
timed: true
skip-absent-devices: true
data: {generator: walk, length: 60000, motif: 1000}
grid: {scheme: bands, window: 1000, design: blocked-simd, parallel-output: true, ranks: [1, 2, 4, 9, 16, 36]}
scales: {paper: {data: {length: 2967228}, grid: {ranks: [1, 4, 16, 36, 81, 144, 289, 529, 1089]}}}
cases:
  - name: strong
    grid: {scaling: strong, length: 16000}
    scales: {smoke: {grid: {length: 6000}}, paper: {grid: {length: 801249}}}
  - name: weak
    grid: {scaling: weak, length: 10000}
    scales: {smoke: {grid: {length: 4000}}, paper: {grid: {length: 89916}}}
published:
  # From the costs of Table 21.
  - with: {case: strong, scaling: strong, length: 801249}
    beside: {case: strong}
    columns: [ranks, total_seconds, speedup, efficiency]
    rows:
      - [1, 1331, 1, 1.000]
      - [36, 38.917, 34.2, 0.950]
      - [81, 19.235, 69.2, 0.854]
      - [144, 11.229, 118.5, 0.823]
      - [289, 6.7439, 197.4, 0.683]
      - [529, 4.7845, 278.2, 0.526]
      - [1089, 4.6051, 289, 0.265]
  - with: {case: fit}
    beside: {origin: predicted, case: fit, fitted_to: published}
    columns: [model, c1, c2, c3, RMSE, adjusted_R2, SMAPE]
    rows: [[strong, 1400, -5.4, 0.86, 89.7, 0.995, 3.5]]
table-steps: [scaling, band-costs]
columns:
  [total_seconds, compute_seconds, speedup, efficiency, compute_efficiency, io_and_communication_share,
   model, fitted_to,
   c1, c2, c3, RMSE, adjusted_R2, SMAPE]
plots:
  - lines:
      x: ranks
      y: efficiency
      by: origin
      facet: case
      log-x: true
      where: {origin: [measured, published]}
      number: Figure 26
      caption: Parallel efficiency, with reading and writing.
  - lines:
      x: ranks
      y: [compute_seconds, wait_seconds, communicate_seconds, read_seconds, file_write_seconds]
      facet: case
      log: true
      number: Figure 27
      caption: Time by phase, as the mean over the ranks. The writing is that through MPI-IO.
claims:
  - text: Communication, reading and writing make up most of the overhead.
    source: Section 6.2, Figures 26 and 27
    published: It shows so on 36 to 1,089 ranks, and leaves out runs on one node.
    scales: [paper]
    needs: {ranks: {at-least: 36}}
    where: {most_ranks: true}
    expect: {io_and_communication_share: {at-least: 0.5}}
