analysis: mp
title: Cost models
question: >-
  Do the thesis's two cost models fit its own times as printed, and do they fit this machine's?
source: >-
  Pfeilschifter, "Time Series Analysis with Matrix Profile on HPC Systems", Tables 10, 11, 22
  and 23, equations 6.3 to 6.6.
timed: true
skip-absent-devices: true
data: {generator: walk, length: 14000, motif: 1000}
grid:
  scheme: tiles
  window: 1000
  ranks: [1, 2, 4, 9, 16]
  length: [5000, 7000, 10000, 14000]
scales:
  smoke: {grid: {length: [3000, 4000, 6000]}}
  paper:
    data: {length: 2934574}
    grid:
      design: blocked-simd
      parallel-output: true
      ranks: [81, 144, 289, 529, 1089]
      length: [801249, 1067916, 1512360, 2045693, 2934574]
published:
  # The medians. The table rounds k, which by its text is a rank count over 81.
  - with: {case: Table 22}
    columns: [ranks, k, total_seconds]
    rows:
      - [81, 1, 15.94]
      - [81, 1.7778, 27.99]
      - [81, 3.5679, 55.69]
      - [81, 6.5309, 101.7]
      - [81, 13.444, 208.9]
      - [144, 1, 9.265]
      - [144, 1.7778, 16.15]
      - [144, 3.5679, 31.79]
      - [144, 6.5309, 57.46]
      - [144, 13.444, 118.1]
      - [289, 1, 4.724]
      - [289, 1.7778, 8.209]
      - [289, 3.5679, 16.14]
      - [289, 6.5309, 29.35]
      - [289, 13.444, 59.48]
      - [529, 1, 2.889]
      - [529, 1.7778, 4.766]
      - [529, 3.5679, 9.326]
      - [529, 6.5309, 16.24]
      - [529, 13.444, 32.75]
      - [1089, 1, 1.925]
      - [1089, 1.7778, 2.780]
      - [1089, 3.5679, 4.999]
      - [1089, 6.5309, 8.598]
      - [1089, 13.444, 16.93]
  - with: {case: Table 11}
    beside: {origin: predicted, case: Table 11, model: empirical}
    columns: [ranks, k, total_seconds]
    rows: [[7056, 62.781, 19.0], [7056, 15607, 2920]]
  - with: {case: fit, fitted_to: published}
    beside: {origin: predicted, case: fit, fitted_to: published}
    columns: [model, c1, c2, c3, c4, RMSE, adjusted_R2, SMAPE]
    rows:
      - [theoretical, 325.1, 1287, 8.026, -73.88, 92.11, 0.9998, 1.071]
      - [empirical, -4.133, 8.298e-4, 1273, null, 111.1, 0.9998, 1.148]
table-steps: [cost-models]
columns: [case, k, total_seconds, model, fitted_to, c1, c2, c3, c4, RMSE, adjusted_R2, SMAPE]
plots:
  - lines:
      x: k
      y: total_seconds
      by: curve
      facet: ranks
      where: {fitted_to: measured}
      caption: The times, and both models fitted to them.
  - lines:
      x: k
      y: total_seconds
      by: curve
      facet: ranks
      log: true
      log-x: true
      where: {fitted_to: published, case: [Table 22, model]}
      number: Table 22
      caption: The published times, and both models fitted to them anew.
claims:
  - text: Both cost models describe the times by ranks and size.
    source: Section 6.3.1, Table 10
    published: Each has an adjusted R² of 0.9998, on 81 to 1,089 ranks.
    scales: [paper]
    where: {origin: predicted, case: fit, fitted_to: measured}
    expect: {adjusted_R2: {at-least: 0.95}}
  - text: Quadrat's fit to the thesis's own times gives the coefficients of its equation 6.5, to within 2%.
    own: true
    where: {origin: predicted, case: fit, fitted_to: published, model: theoretical}
    expect:
      c1: {at-least: 318.6, at-most: 331.6}
      c2: {at-least: 1261, at-most: 1313}
      c3: {at-least: 7.865, at-most: 8.187}
      c4: {at-least: -75.36, at-most: -72.40}
