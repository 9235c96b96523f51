analysis: mp
title: The two MPI schemes
question: >-
  Do triangular tiles scale better than paired bands, and with less memory?
source: >-
  Pfeilschifter, "Time Series Analysis with Matrix Profile on HPC Systems", Figure 33, Table 26.
timed: true
skip-absent-devices: true
data: {generator: walk, length: 801249, motif: 1000}
grid: {scheme: [bands, tiles], window: 1000, ranks: [1, 2, 4, 9, 16, 36], length: 130000}
scales: {smoke: {grid: {length: 6000}}, paper: {grid: {length: 801249}}}
published:
  - with: {scheme: bands, length: 801249}
    beside: {scheme: bands}
    columns: &published [ranks, total_seconds, speedup, efficiency]
    rows:
      - [1, 1331, 1, 1.000]
      - [36, 38.917, 34.2, 0.950]
      - [81, 19.235, 69.2, 0.854]
      - [144, 11.229, 118.5, 0.823]
      - [289, 6.7439, 197.4, 0.683]
      - [529, 4.7845, 278.2, 0.526]
      - [1089, 4.5702, 291.2, 0.267]
  - with: {scheme: tiles, length: 801249}
    beside: {scheme: tiles}
    columns: *published
    rows:
      - [1, 1311, 1, 1.000]
      - [36, 37.444, 35.01, 0.973]
      - [81, 16.852, 77.8, 0.960]
      - [144, 9.8819, 132.7, 0.921]
      - [289, 5.1696, 253.6, 0.878]
      - [529, 3.2401, 404.6, 0.765]
      - [1089, 2.0946, 625.9, 0.575]
table-steps: [scaling]
columns: [total_seconds, speedup, efficiency, serial_fraction, memory_bytes]
plots:
  - lines:
      x: ranks
      y: speedup
      by: scheme
      facet: origin
      log: true
      log-x: true
      number: Figure 33
      caption: Speed-up. Beyond the machine's cores it is predicted by Amdahl's law.
  - lines:
      {x: ranks, y: efficiency, by: scheme, facet: origin, log-x: true, number: Figure 33, caption: "Efficiency."}
  - dots: {x: ranks, y: serial_fraction, by: scheme, number: Figure 33, caption: "The serial fraction."}
  - dots: {x: ranks, y: memory_bytes, by: scheme, caption: Memory per rank.}
claims:
  - text: Tiles scale better than bands.
    scales: [quick, paper]
    where: {ranks: 16}
    ratio: {value: efficiency, of: {scheme: tiles}, to: {scheme: bands}, at-least: 1}
  - text: Tiles need less memory per rank.
    scales: [quick, paper]
    where: {ranks: 16}
    ratio: {value: memory_bytes, of: {scheme: bands}, to: {scheme: tiles}, at-least: 1.05}
