analysis: bccd
title: Many sets of five
question: >-
  How much faster than C is the kernel on the largest sets, and do its logarithms or local memory
  matter?
source: >-
  The bachelor's thesis on accelerating BCCD with CUDA, Figure 3.5. As there, one set is scored
  again and again.
timed: true
skip-absent-devices: true
data: {generator: linear-gaussian, variables: 5, length: 1000}
grid: {repeat: [500, 1000, 2500]}
scales:
  smoke: {grid: {repeat: 5}}
  quick: {grid: {repeat: [50, 100, 250]}}
cases:
  - {name: C, grid: {design: per-structure, device: cpu, threads: 1}}
  - {name: "GPU, float64", grid: {design: per-structure, device: gpu}}
  - {name: "GPU, float32", grid: {design: per-structure, precision: 32, device: gpu}}
  - {name: "GPU, no log", grid: {design: no-log, device: gpu}}
  - {name: "GPU, local memory", grid: {design: local-memory, device: gpu}}
  - {name: "PoCL, float64", grid: {design: per-structure, device: "opencl:pocl"}}
  - {name: "tuned, one core", grid: {design: published, device: cpu, threads: 1}}
  - {name: "tuned, GPU", grid: {design: published, device: gpu}}
published:
  - with: {case: C}
    columns: [repeat, scoring_seconds]
    rows: [[500, 5.19], [1000, 10.7], [2500, 25.91]]
  - with: {case: "GPU, float64"}
    columns: [repeat, scoring_seconds]
    rows: [[500, 1.28], [1000, 3.03], [2500, 6.46]]
  - with: {case: "GPU, float32"}
    columns: [repeat, scoring_seconds]
    rows: [[500, 0.79], [1000, 2.42], [2500, 3.96]]
  - with: {case: "GPU, no log"}
    columns: [repeat, scoring_seconds]
    rows: [[500, 1.11], [1000, 2.88], [2500, 5.69]]
  - with: {case: "GPU, local memory"}
    columns: [repeat, scoring_seconds]
    rows: [[500, 1.21], [1000, 2.78], [2500, 6.18]]
columns: [scoring_seconds, seconds_in_search]
plots:
  - lines:
      x: repeat
      y: scoring_seconds
      by: case
      facet: origin
      log: true
      log-x: true
      number: Figure 3.5
      caption: >-
        The thesis's designs count their loop or kernel alone, and the tuned paths the whole search.
        Without logarithms the scores are wrong.
claims:
  - text: On many sets of five, the GPU is 3 to 5 times as fast as C.
    source: Chapter 3, Figure 3.5
    difference: The factor follows the GPU, and the thesis had a laptop's, which is slow in float64.
    scales: [quick, paper]
    published-with: {scale: paper}
    ratio: {value: scoring_seconds, of: {case: C}, to: {case: "GPU, float64"}, about: [3, 5]}
  - text: Leaving out the logarithms, or using local memory, gains almost nothing.
    source: Chapter 3, Figure 3.5
    difference: >-
      It holds for local memory. The logarithms take a quarter of the time on an H100, and a tenth on the
      thesis's laptop GPU, where the rest of the float64 arithmetic is far slower.
    scales: [quick, paper]
    published-with: {scale: paper}
    ratio:
      value: scoring_seconds
      of: {case: ["GPU, no log", "GPU, local memory"]}
      to: {case: "GPU, float64"}
      each: case
      at-least: 0.9
      at-most: 1.1
    control:
      text: float64 takes longer than float32
      ratio: {value: scoring_seconds, of: {case: "GPU, float64"}, to: {case: "GPU, float32"}, at-least: 1.1}
