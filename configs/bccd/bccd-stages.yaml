analysis: bccd
title: Where causal discovery spends its time
question: >-
  How does the time divide between the adjacency search and the inference, as the variables grow?
source: >-
  The bachelor's thesis on accelerating BCCD with CUDA, Figure 3.1. Its stage 0, the structure
  tables, is part of the build here. It does not give the density of its graphs.
timed: true
skip-absent-devices: true
data: {generator: linear-gaussian, variables: 5, length: 1000}
grid: {variables: [5, 10, 20, 30, 40]}
scales:
  smoke: {grid: {variables: [5, 10]}}
  quick: {grid: {variables: [5, 10, 20, 40]}}
cases:
  - {name: per-structure C, grid: {design: per-structure, device: cpu, threads: 1}}
  - {name: "tuned, one core", grid: {design: published, device: cpu, threads: 1}}
published:
  - with: {case: "MATLAB, published"}
    beside: {case: per-structure C}
    columns: [variables, seconds_in_search, seconds_in_inference, search_share]
    rows:
      [[5, 0.61, 0.04, 0.938], [10, 13.4, 0.44, 0.968], [20, 40.1, 7.9, 0.835],
       [30, 108.99, 23.93, 0.82], [40, 169.58, 25.0, 0.872]]
columns: [sets_of_5, seconds_in_correlations, seconds_in_search, seconds_in_inference, search_share]
plots:
  - lines:
      x: variables
      y: [seconds_in_search, seconds_in_inference]
      facet: case
      log: true
      number: Figure 3.1
      caption: Time by stage.
claims:
  - text: When each structure is scored on its own, the search takes most of the time.
    source: Section 3.1, Figure 3.1
    published-with: the original program in MATLAB
    where: {case: per-structure C}
    expect: {search_share: {at-least: 0.5}}
  - text: On the tuned path the search takes most of the time too.
    own: true
    scales: [quick, paper]
    where: {case: "tuned, one core"}
    expect: {search_share: {at-least: 0.5}}
