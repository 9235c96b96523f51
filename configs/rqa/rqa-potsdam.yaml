analysis: rqa
title: A century of hourly temperatures
question: >-
  What are the measures of the Potsdam temperature anomalies from 1893 to 2014?
source: >-
  Rawald, "Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of
  Recurrence Analysis", Table D.24. Its DET divides by all recurrent points, which at this length
  changes the sixth digit.
skip-absent-devices: true
data: {dataset: potsdam-2014}
grid: {dimension: 5, delay: 3, compare: at-most, radius-fraction: 0.05}
scales:
  smoke: {data: {length: 500}}
  quick: {data: {length: 20000}}
published:
  - columns: [RR, DET, L, Lmax, ENTR, LAM, TT, Vmax, VENTR, W, WENTR]
    rows:
      - [0.170708, 0.954954, 10.296124, 7504, 3.002752, 0.975276, 12.179679, 463, 3.309513, 58.928727, 4.618407]
columns: [vectors, RR, DET, L, Lmax, ENTR, LAM, TT, Vmax, VENTR, W, WENTR]
plots:
  - recurrence:
      caption: The recurrence plot.
  - histograms:
      caption: Its lines.
claims:
  - text: >-
      The measures are those of Table D.24, to about four digits.
    source: Table D.24
    scales: [paper]
    original-data: true
    expect:
      RR: {at-least: 0.170691, at-most: 0.170725}
      DET: {at-least: 0.954859, at-most: 0.955049}
      L: {at-least: 10.295094, at-most: 10.297154}
      Lmax: 7504
      ENTR: {at-least: 3.002452, at-most: 3.003052}
      LAM: {at-least: 0.975178, at-most: 0.975374}
      TT: {at-least: 12.178461, at-most: 12.180897}
      Vmax: 463
      VENTR: {at-least: 3.309182, at-most: 3.309844}
      W: {at-least: 58.922834, at-most: 58.934620}
      WENTR: {at-least: 4.617945, at-most: 4.618869}
