analysis: mp
title: The two MPI schemes
question: >-
  Do triangular tiles scale better than paired bands, and with less memory?
source: >-
  Pfeilschifter, "Time Series Analysis with Matrix Profile on HPC Systems", Figure 33, Table 26.
timed: true
skip-absent-devices: true
data: {generator: walk, length: 60000, motif: 1000}
grid: {scheme: [bands, tiles], window: 1000, design: blocked-simd, parallel-output: true, ranks: [1, 2, 4, 9, 16, 36], length: 16000}
scales:
  smoke: {grid: {length: 6000}}
  paper: {data: {length: 2967228}, grid: {length: 801249, ranks: [1, 4, 16, 36, 81, 144, 289, 529, 1089]}}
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
      where: &timed {origin: [measured, published]}
      number: Figure 33
      caption: Speed-up over one rank.
  - lines:
      x: ranks
      y: efficiency
      by: scheme
      facet: origin
      log-x: true
      where: *timed
      number: Figure 33
      caption: Efficiency.
  - dots: {x: ranks, y: serial_fraction, by: scheme, number: Figure 33, caption: "The serial fraction."}
  - dots: {x: ranks, y: memory_bytes, by: scheme, caption: Memory per rank.}
claims:
  - text: Tiles scale better than bands.
    source: Section 6.4.1, Figure 33
    scales: [paper]
    needs: {ranks: {at-least: 36}}
    where: {most_ranks: true}
    ratio: {value: efficiency, of: {scheme: tiles}, to: {scheme: bands}, at-least: 1}
  - text: Tiles need less memory per rank, since none holds the whole series.
    source: Sections 5.1.1 and 6.4.1
    published: The thesis derives it, and gives no measurement.
    scales: [quick, paper]
    where: {ranks: 16}
    ratio: {value: memory_bytes, of: {scheme: bands}, to: {scheme: tiles}, at-least: 1}
