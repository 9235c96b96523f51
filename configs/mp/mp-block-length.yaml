analysis: mp
title: Block length
question: >-
  How many neighbouring diagonals should a blocked kernel take together?
source: >-
  Pfeilschifter, "Time Series Analysis with Matrix Profile on HPC Systems", Figure 25, Tables 19
  and 20.
timed: true
skip-absent-devices: true
data: {generator: walk, length: 100000, motif: 1000}
grid:
  design: [blocked, blocked-simd]
  block-length: [10, 50, 100, 300, 500, 600, 700, 800]
  window: [50, 1000]
  length: 12000
  device: cpu
  threads: 1
scales:
  smoke: {grid: {block-length: [10, 300, 500, 800], window: 50, length: 2000}}
  quick: {grid: {block-length: [10, 50, 100, 300, 500, 800], window: 50, length: 5000}}
  paper: {grid: {window: [50, 100, 1000, 4096], length: 100000}}
published:
  - with: {length: 100000}
    beside: {}
    columns: [design, block-length, mirrored_cells_per_rank_second]
    rows:
      - [blocked, 10, 520e6]
      - [blocked, 50, 1.13e9]
      - [blocked, 100, 1.35e9]
      - [blocked, 300, 1.55e9]
      - [blocked, 500, 1.60e9]
      - [blocked, 600, 1.55e9]
      - [blocked, 700, 1.50e9]
      - [blocked, 800, 1.45e9]
      - [blocked-simd, 10, 366e6]
      - [blocked-simd, 50, 470e6]
      - [blocked-simd, 100, 515e6]
      - [blocked-simd, 300, 519e6]
      - [blocked-simd, 500, 521e6]
      - [blocked-simd, 600, 519e6]
      - [blocked-simd, 700, 517e6]
      - [blocked-simd, 800, 517e6]
  - with: {length: 1000000, design: blocked}
    columns: [block-length, mirrored_cells_per_rank_second]
    rows:
      - [10, 513e6]
      - [50, 1.12e9]
      - [100, 1.36e9]
      - [300, 1.56e9]
      - [500, 1.62e9]
      - [600, 1.54e9]
      - [700, 1.47e9]
      - [800, 1.41e9]
columns: [mirrored_cells_per_rank_second]
plots:
  - lines:
      x: block-length
      y: mirrored_cells_per_rank_second
      by: origin
      facet: design
      number: Figure 25
      pool: [window, length]
      caption: The median over windows and repetitions.
  - lines:
      x: block-length
      y: mirrored_cells_per_rank_second
      by: window
      facet: design
      where: {origin: measured}
      caption: The same by window.
claims:
  - text: The compiler's kernel gains a factor of three as the block length grows to 500.
    source: Section 6.1.2, Figure 25
    scales: [quick, paper]
    published-with: {length: {at-least: 100000}}
    where: {design: blocked}
    ratio: {value: mirrored_cells_per_rank_second, of: {block-length: 500}, to: {block-length: 10}, about: 3.1}
  - text: It loses speed again once a block no longer fits the first cache.
    source: Section 6.1.2, Figure 25
    difference: The length at which that happens follows the size of the cache.
    scales: [quick, paper]
    published-with: a first-level cache that 571 diagonals fill
    where: {design: blocked}
    ratio: {value: mirrored_cells_per_rank_second, of: {block-length: 500}, to: {block-length: 800}, at-least: 1}
