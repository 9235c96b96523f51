analysis: rqa
title: Recurrence plots
question: What does the recurrence plot of a month of weather look like, and what are the typical patterns?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Figures 1.1 and 2.3. The thesis draws the four types as pictograms; here
  each comes from a series of that kind.
cases:
  - name: temperature
    data: {dataset: asheville-july}
    grid: {dimension: 5, delay: 3, metric: maximum, radius: 3, shards: 3}
  - name: homogeneous
    data: {generator: uniform, length: 300}
    grid: {radius: 0.1}
  - name: periodic
    data: {generator: sine, length: 300, period: 40}
    grid: {dimension: 2, delay: 10, radius: 0.4}
  - name: drift
    data: {generator: uniform, length: 300, drift: 1.2}
    grid: {radius: 0.15}
  - name: disrupted
    data: {generator: walk, length: 300, seed: 4}
    grid: {radius-fraction: 0.1}
plots:
  - recurrence:
      where: {case: temperature}
      number: Figure 1.1
      caption: A month of hourly temperatures.
  - recurrence:
      where: {case: [homogeneous, periodic, drift, disrupted]}
      number: Figure 2.3
      caption: The four types of recurrence plot.
