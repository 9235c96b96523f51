analysis: mp
title: Sequential kernels
question: >-
  What do the thesis's changes to SCRIMP gain on one core, and how near the ceilings are they?
source: >-
  Pfeilschifter, "Time Series Analysis with Matrix Profile on HPC Systems", Figures 23 and 24,
  Tables 6, 7 and 18.
timed: true
skip-absent-devices: true
data: {generator: walk, length: 60000, motif: 1000}
scales: {paper: {data: {length: 1000000}}}
cases:
  - name: short
    grid:
      <<: &kernels
        design: [scrimp, reduced, blocked-simd, blocked, tuned]
        window: 1000
        device: cpu
        threads: 1
      length: 7000
    scales: {smoke: {grid: {length: 2000}}, paper: {grid: {length: 100000}}}
  - name: long
    grid: {<<: *kernels, length: 11000}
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
  - text: The reduced arithmetic doubles SCRIMP's speed.
    source: Section 6.1.1, Figure 24
    scales: [quick, paper]
    published-with: {length: 100000}
    where: {case: short}
    ratio: {value: mirrored_cells_per_rank_second, of: {design: reduced}, to: {design: scrimp}, about: 2}
  - text: Blocking, with the compiler's vectorisation, nearly triples it again.
    source: Section 6.1.1, Figure 24
    scales: [quick, paper]
    published-with: {length: 100000}
    where: {case: short}
    ratio: {value: mirrored_cells_per_rank_second, of: {design: blocked}, to: {design: reduced}, about: 2.8}
  - text: Without blocks the kernel slows down once the series outgrows the cache, and with them it does not.
    source: Section 6.1.1, Figure 24
    scales: [paper]
    published-with: a last-level cache of 18 MB, which the long series outgrows
    ratio:
      - {value: mirrored_cells_per_rank_second, of: {case: short, design: reduced}, to: {case: long, design: reduced}, at-least: 1}
      - {value: mirrored_cells_per_rank_second, of: {case: long, design: blocked}, to: {case: short, design: blocked}, at-least: 0.9}
