analysis: bccd
title: How often the graph is right
question: >-
  On models with hidden causes, how many edges and marks does the default method get right, beside
  the published BCCD and FCI? Do its reliabilities mean what they say, also on networks that played no
  part in its calibration?
source: >-
  Claassen and Heskes, "A Bayesian Approach to Constraint Based Causal Inference", for the published
  method. The study is new. BOSS-FCI is from Ramsey, Andrews and Spirtes, "Efficient Latent Variable
  Causal Discovery: Combining Score Search and Targeted Testing". Its rows are listed as published since
  Quadrat does not run it: they were measured with Tetrad 7.6.8 on other draws of the same families, with
  Fisher's z at 0.01 and a penalty of 2.
skip-absent-devices: true
cases:
  - name: small, published
    data: &small {generator: linear-gaussian, variables: 10, hidden: 0.2, length: 1000}
    grid: {<<: &many {seed: {from: 0, to: 199}, length: [1000, 10000]}, design: published}
    scales: &fewer {smoke: {grid: {seed: [0, 1, 2], length: 1000}}, quick: {grid: {seed: {from: 0, to: 19}}}}
  - name: small, published in float32
    data: *small
    grid: {<<: *many, design: per-structure, precision: 32, device: cpu}
    scales: *fewer
  - {name: small, data: *small, grid: *many, scales: *fewer}
  - {name: "small, FCI", data: *small, grid: {<<: *many, driver: fci, alpha: 0.05}, scales: *fewer}
  - name: dense
    data: &dense {generator: linear-gaussian, variables: 20, hidden: 0.2, degree: 5, length: 1000}
    grid: &some {seed: {from: 0, to: 49}}
    scales: &few {smoke: {grid: {seed: 0}}, quick: {grid: {seed: [0, 1, 2]}}}
  - {name: "dense, published", data: *dense, grid: {<<: *some, design: published}, scales: *few}
  - {name: ecoli70, data: &ecoli {dataset: ecoli70, length: 1000}, grid: *some, scales: *few}
  - {name: "ecoli70, published", data: *ecoli, grid: {<<: *some, design: published}, scales: *few}
  - {name: arth150, data: {dataset: arth150, length: 1000}, grid: *some, scales: *few}
  - {name: magic-niab, data: {dataset: magic-niab, length: 1000}, grid: *some, scales: *few}
  - {name: magic-irri, data: {dataset: magic-irri, length: 1000}, grid: *some, scales: *few}
  - {name: Sachs, data: &sachs {dataset: sachs, length: 853}}
  - {name: "Sachs, published", data: *sachs, grid: {design: published}}
  - {name: "Sachs, FCI", data: *sachs, grid: {driver: fci, alpha: 0.05}}
published:
  - with: {level: pooled, samples: 1000}
    columns: [case, variables, edge_precision, edge_recall, mark_precision, mark_recall, marks_right]
    rows:
      - ["small, BOSS-FCI", 10, 1.00, 0.72, 0.80, 0.57, 0.52]
      - ["dense, BOSS-FCI", 20, 1.00, 0.48, 0.83, 0.36, 0.34]
      - ["ecoli70, BOSS-FCI", 41, 1.00, 0.63, 0.89, 0.23, 0.44]
table-steps: [accuracy]
columns:
  [level, samples, graphs, edge_precision, edge_recall, mark_precision, mark_recall, marks_right, same_graph]
plots:
  - dots:
      x: case
      y: [edge_precision, edge_recall, mark_precision, mark_recall, marks_right]
      facet: variables
      where: {level: pooled, samples: 1000, variables: [10, 20, 41]}
      caption: >-
        Shares for 1,000 samples, pooled over the graphs. A tail or an arrowhead counts for precision
        if what it says of the cause is true. Recall, and the marks that are right, are against the
        true partial ancestral graph.
  - lines:
      <<: &calibration {x: stated, y: observed, by: about, facet: case, diagonal: true}
      where: {case: [small, dense, ecoli70, "small, published"], samples: 1000}
      caption: Calibration. On the dashed line, a reliability is the chance of being right.
  - lines:
      <<: *calibration
      where: {case: [arth150, magic-niab, magic-irri]}
      caption: Calibration on three networks to which nothing was fitted or tuned.
  - dots:
      x: case
      y: [edge_precision, edge_recall]
      where: {level: pooled, variables: 11}
      caption: The first of the nine conditions in the Sachs data, beside its reference network.
  - graph: {where: {case: Sachs}, caption: The graph for those cells.}
claims:
  - text: On the small models each measure is within 0.02 of the better of the published BCCD and BOSS-FCI, or above it.
    own: true
    scales: [paper]
    where: {level: pooled, case: small, samples: 1000}
    expect:
      edge_precision: &precise {at-least: 0.98}
      edge_recall: {at-least: 0.73}
      mark_precision: {at-least: 0.78}
      mark_recall: {at-least: 0.59}
      marks_right: {at-least: 0.5}
  - text: So it is on the dense models.
    own: true
    scales: [paper]
    where: {level: pooled, case: dense}
    expect:
      edge_precision: *precise
      edge_recall: {at-least: 0.49}
      mark_precision: {at-least: 0.81}
      mark_recall: {at-least: 0.34}
      marks_right: {at-least: 0.32}
  - text: So it is on ecoli70.
    own: true
    difference: >-
      The share of the true tails and arrowheads that are found is 0.538. Its bound of 0.54 comes from ten other
      draws; on these the published BCCD has 0.536.
    scales: [paper]
    where: {level: pooled, case: ecoli70}
    expect:
      edge_precision: *precise
      edge_recall: {at-least: 0.7}
      mark_precision: {at-least: 0.87}
      mark_recall: {at-least: 0.54}
      marks_right: {at-least: 0.42}
  - text: On random graphs a reliability is within 0.05 of the share that is true, but for sampling error.
    own: true
    scales: [paper]
    where: {level: calibration, case: [small, dense]}
    expect: {gap: {at-most: 0.05}}
  - text: So it is on the four networks from biology.
    own: true
    difference: >-
      It holds from 0.8 on. Below that, tails and arrowheads err to either side by the network, since a table
      says little about how many causes are hidden.
    scales: [paper]
    where: {level: calibration, case: [ecoli70, arth150, magic-niab, magic-irri]}
    expect: {gap: {at-most: 0.05}}
  - text: The published BCCD's tails and arrowheads are right at least as often as FCI's.
    scales: [paper]
    where: {level: pooled, samples: [1000, 10000]}
    ratio: {value: mark_precision, of: {case: "small, published"}, to: {case: "small, FCI"}, each: samples, at-least: 1}
  - text: Scoring in float32 leaves 19 of its graphs in 20 as they are.
    scales: [paper]
    where: {level: pooled, case: "small, published in float32"}
    expect: {same_graph: {at-least: 0.95}}
