analysis: rqa
title: Approximate RR and DET
question: >-
  How far off are the measures that come from counting equal stretches of rounded vectors?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", section 3.4, Table 3.3 and appendix A.
skip-absent-devices: true
data: {dataset: potsdam-2011}
grid: {dimension: 5, delay: 3, compare: at-most, radius: 1}
scales:
  smoke: {data: {length: 500}}
  quick: {data: {length: 20000}}
cases:
  - {name: exact, grid: {design: tuned}}
  - {name: approximate, grid: {design: approximate, device: cpu}}
published:
  - columns: [case, RR, DET]
    rows: [[exact, 0.12089, 0.93575], [approximate, 0.19817, 0.93694]]
columns: [RR, DET, seconds]
plots:
  - dots:
      x: case
      y: [RR, DET]
      facet: origin
      log: true
      number: Table 3.3
      caption: Both measures, exact and approximate.
claims:
  - text: On the Potsdam series, the exact RR is 0.12089 and DET is 0.93575.
    source: Table 3.3
    scales: [paper]
    original-data: true
    where: {case: exact}
    expect:
      RR: {at-least: 0.120870, at-most: 0.120910}
      DET: {at-least: 0.935730, at-most: 0.935770}
  - text: The approximate RR is over 60% too high, while DET is almost identical to the exact one.
    source: Section 3.4, Table 3.3
    difference: The error depends on the data, and the stand-in recurs far less than the Potsdam series.
    scales: [paper]
    original-data: true
    ratio:
      - {value: RR, of: {case: approximate}, to: {case: exact}, at-least: 1.6}
      - {value: DET, of: {case: approximate}, to: {case: exact}, at-least: 0.99, at-most: 1.01}
