analysis: mp
title: Scaling with triangular tiles
question: >-
  How does the scheme of triangular tiles with row and column reductions scale, and where does it lose?
source: >-
  Pfeilschifter, "Time Series Analysis with Matrix Profile on HPC Systems", Figures 28 to 32
  and 36, Tables 12 and 24.
timed: true
skip-absent-devices: true
data: {generator: walk, length: 60000, motif: 1000}
grid: {scheme: tiles, window: 1000, design: blocked-simd, parallel-output: true, ranks: [1, 2, 4, 9, 16, 36]}
scales: {paper: {data: {length: 2967228}, grid: {ranks: [1, 4, 16, 36, 81, 144, 289, 529, 1089]}}}
cases:
  - name: strong
    grid: {scaling: strong, length: 16000}
    scales: {smoke: {grid: {length: 6000}}, paper: {grid: {length: 801249}}}
  - name: weak
    grid: {scaling: weak, length: 10000}
    scales: {smoke: {grid: {length: 4000}}, paper: {grid: {length: 89916}}}
published:
  # From the costs of Table 26.
  - with: {case: strong, scaling: strong, length: 801249}
    beside: {case: strong}
    columns: [ranks, total_seconds, speedup, efficiency]
    rows:
      - [1, 1311, 1, 1.000]
      - [36, 37.444, 35.01, 0.973]
      - [81, 16.852, 77.8, 0.960]
      - [144, 9.8819, 132.7, 0.921]
      - [289, 5.1696, 253.6, 0.878]
      - [529, 3.2401, 404.6, 0.765]
      - [1089, 2.0946, 625.9, 0.575]
table-steps: [scaling]
columns: [total_seconds, compute_seconds, speedup, efficiency, compute_efficiency, io_share]
plots:
  - lines:
      x: ranks
      y: efficiency
      by: origin
      facet: case
      log-x: true
      where: {origin: [measured, published]}
      number: Figure 28
      caption: Parallel efficiency, with reading and writing.
  - lines:
      x: ranks
      y: [compute_seconds, wait_seconds, communicate_seconds, read_seconds, file_write_seconds]
      facet: case
      log: true
      number: Figures 29 and 31
      caption: Time by phase, as the mean over the ranks. The writing is that through MPI-IO.
  - lines:
      x: ranks
      y: [read_seconds, file_write_seconds]
      where: {case: strong}
      log: true
      log-x: true
      number: Figure 30
      caption: Reading, and the collective write, in strong scaling. Each is the mean over the ranks.
  - lines:
      x: ranks
      y: wait_seconds
      where: {case: strong}
      log-x: true
      number: Figure 36
      caption: The time for which a rank idles after computing, in strong scaling.
  - lines:
      x: ranks
      y: file_open_seconds
      where: {case: weak}
      log-x: true
      number: Figure 32
      caption: MPI_File_open in weak scaling, as the mean over the ranks.
claims:
  - text: The computation scales almost perfectly.
    source: Section 6.3.2, Figure 28
    published: Its cost stays nearly constant from 36 to 1,089 ranks.
    scales: [paper]
    needs: {ranks: {at-least: 36}}
    where: {most_ranks: true}
    expect: {compute_efficiency: {at-least: 0.9}}
  - text: Reading and writing are the main overhead.
    source: Section 6.3.2, Figure 29
    published: It shows so on 81 to 1,089 ranks.
    scales: [paper]
    needs: {ranks: {at-least: 81}}
    where: {most_ranks: true}
    expect: {io_share: {at-least: 0.5}}
