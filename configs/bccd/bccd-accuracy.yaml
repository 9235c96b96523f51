analysis: bccd
title: How often the graph is right
question: >-
  On models with hidden causes, how many edges and marks does BCCD get right, beside FCI? Do its
  reliabilities mean what they say, and does float32 change its graphs?
source: >-
  Claassen and Heskes, "A Bayesian Approach to Constraint Based Causal Inference", for the method.
  The study is new.
skip-absent-devices: true
data: {generator: linear-gaussian, variables: 10, hidden: 0.2, length: 1000}
cases:
  - name: BCCD
    grid: &graphs {seed: {from: 0, to: 199}, length: [1000, 10000]}
    scales: &scales {smoke: {grid: {seed: [0, 1, 2], length: 1000}}, quick: {grid: {seed: {from: 0, to: 19}}}}
  - name: BCCD, float32
    grid: {<<: *graphs, design: per-structure, precision: 32, device: cpu}
    scales: *scales
  - {name: "FCI, α = 0.01", grid: {<<: *graphs, driver: fci, alpha: 0.01}, scales: *scales}
  - {name: "FCI, α = 0.05", grid: {<<: *graphs, driver: fci, alpha: 0.05}, scales: *scales}
  - {name: "Sachs, BCCD", data: {dataset: sachs}}
  - {name: "Sachs, FCI, α = 0.01", data: {dataset: sachs}, grid: {driver: fci, alpha: 0.01}}
table-steps: [accuracy]
columns:
  [level, samples, graphs, edge_precision, edge_recall, mark_precision, mark_recall, marks_right, same_graph]
plots:
  - dots:
      x: case
      y: [edge_precision, edge_recall, mark_precision, mark_recall, marks_right]
      facet: samples
      where: {level: pooled, variables: 10}
      caption: >-
        Shares, pooled over the graphs. A tail or an arrowhead counts for precision if what it says
        of the cause is true. Recall, and the marks that are right, are against the true partial
        ancestral graph.
  - lines:
      x: stated
      y: observed
      by: about
      facet: samples
      diagonal: true
      where: {case: BCCD}
      caption: Calibration. On the dashed line, a reliability is the chance of being right.
  - dots:
      x: case
      y: [edge_precision, edge_recall]
      where: {level: pooled, variables: 11}
      caption: The Sachs data beside its reference network. It is no fair test of a Gaussian method.
  - graph: {where: {case: "Sachs, BCCD"}, caption: The graph for the Sachs data.}
claims:
  - text: BCCD's tails and arrowheads are right at least as often as FCI's.
    scales: [paper]
    where: {level: pooled, samples: [1000, 10000]}
    ratio: {value: mark_precision, of: {case: BCCD}, to: {case: "FCI, α = 0.05"}, each: samples, at-least: 1}
  - text: It finds at least as many of the true ones.
    scales: [paper]
    where: {level: pooled, samples: [1000, 10000]}
    ratio: {value: mark_recall, of: {case: BCCD}, to: {case: "FCI, α = 0.05"}, each: samples, at-least: 1}
  - text: With the circles counted, it still has at least as many marks right.
    difference: BCCD puts tails and arrowheads where the true graph leaves a circle, more often than FCI does.
    scales: [paper]
    where: {level: pooled, samples: [1000, 10000]}
    ratio: {value: marks_right, of: {case: BCCD}, to: {case: "FCI, α = 0.05"}, each: samples, at-least: 1}
  - text: Scoring in float32 leaves 19 graphs of 20 as they are.
    scales: [paper]
    where: {level: pooled, case: "BCCD, float32"}
    expect: {same_graph: {at-least: 0.95}}
