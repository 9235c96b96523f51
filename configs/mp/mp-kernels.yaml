analysis: mp
title: Sequential kernels
question: >-
  What do the thesis's changes to SCRIMP gain on one core, and how near the ceilings are they?
source: >-
  Pfeilschifter, "Time Series Analysis with Matrix Profile on HPC Systems", Figures 23 and 24,
  Tables 6, 7 and 18.
timed: true
skip-absent-devices: true
repetitions: 2
data: {generator: walk, length: 1000000, motif: 1000}
cases:
  - name: short
    grid:
      <<: &kernels
        design: [scrimp, reduced, blocked-simd, blocked, tuned]
        window: 1000
        device: cpu
        threads: 1
      length: 16000
    scales: {smoke: {grid: {length: 2000}}, paper: {grid: {length: 100000}}}
  - name: long
    grid: {<<: *kernels, length: 28000}
    scales: {smoke: {grid: {length: 3000}}, paper: {grid: {length: 1000000}}}
  - name: ceilings
    grid: {driver: peaks}
published:
  - with: {window: 1000}
    columns: [case, design, mirrored_cells_per_rank_second]
    rows:
      - [short, scrimp, 216e6]
      - [short, reduced, 436e6]
      - [short, blocked-simd, 467e6]
      - [short, blocked, 1.22e9]
      - [long, scrimp, 179e6]
      - [long, reduced, 282e6]
      - [long, blocked-simd, 490e6]
      - [long, blocked, 1.57e9]
  - with: {case: roofline}
    beside: {case: long}
    columns: [kernel, intensity, flops_per_second]
    rows:
      - [scrimp, 0.112, 1.043e9]
      - [reduced, 0.100, 1.146e9]
      - [blocked-simd, 0.111, 1.995e9]
      - [blocked, 0.136, 7.553e9]
table-steps: [roofline]
columns: [kernel, mirrored_cells_per_rank_second, intensity, flops_per_second]
plots:
  - dots:
      x: design
      y: mirrored_cells_per_rank_second
      by: origin
      facet: case
      log: true
      number: Figure 24
      caption: The compiler vectorises "blocked", and "blocked-simd" is vectorised by hand.
  - lines:
      x: intensity
      y: flops_per_second
      by: kernel
      log: true
      log-x: true
      where: {origin: measured}
      number: Figure 23
      pool: [case, length]
      caption: >-
        The roofline, with measured ceilings. Operations and bytes are counted from each design, not
        by hardware counters.
claims:
  - text: The reduced arithmetic doubles SCRIMP's speed, to within a tenth.
    scales: [quick, paper]
    where: {case: short}
    ratio: {value: cells_per_second, of: {design: reduced}, to: {design: scrimp}, at-least: 1.8}
  - text: The unblocked kernel slows down once the series outgrows the cache.
    scales: [paper]
    where: {design: reduced}
    ratio: {value: cells_per_second, of: {case: short}, to: {case: long}, at-least: 1.1}
  - text: Blocking removes that drop.
    scales: [paper]
    where: {design: blocked}
    ratio: {value: cells_per_second, of: {case: long}, to: {case: short}, at-least: 0.9}
  - text: The compiler's kernel is three times as fast as the hand-written one, to within a tenth.
    scales: [quick, paper]
    where: {case: long}
    ratio: {value: cells_per_second, of: {design: blocked}, to: {design: blocked-simd}, at-least: 2.7}
