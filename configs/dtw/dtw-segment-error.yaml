analysis: dtw
title: The price of normalising by segment
question: >-
  The paper's design normalises a run of surviving windows as a whole. Which matches does it then
  miss, and which does it invent?
source: >-
  Huang, Dai, Sun, Wang, Wang and Yang, "DTW-Based Subsequence Similarity Search on AMD
  Heterogeneous Computing Platform", section III.B.3, which makes the claim and does not test it.
skip-absent-devices: true
data: {generator: walk, length: 1000000}
query: {generator: walk, length: 128, seed: 1}
grid: {band: [0.05, 0.1, 0.2], threshold: [2, 2.5, 3, 3.5], exclusion: 0}
scales:
  smoke: {data: {length: 20000}, grid: {band: 0.1, threshold: [2.5, 3]}}
  quick: {data: {length: 300000}}
cases:
  - {name: exact, grid: {design: tuned, device: cpu}}
  - {name: by segment, grid: {design: paper, device: opencl}}
table-steps: [misses]
columns: [true_matches, found, missed, invented, wrong_share, largest_error]
plots:
  - lines:
      x: threshold
      y: [true_matches, missed, invented]
      facet: band
      where: {case: by segment}
      caption: Starts within the threshold, and those on which the paper's design is wrong.
  - lines:
      x: threshold
      y: largest_error
      by: band
      where: {case: by segment}
      caption: The largest error in the distance of a match that both find.
claims:
  - text: Normalising by segment has almost the same effect as normalising each window.
    source: Section III.B.3
    published: The paper says so of most practical applications, by citation and without an experiment.
    difference: >-
      The design gives a run of neighbouring windows one mean and one deviation. On a random walk,
      which the paper uses for its timings, these differ from each window's own, so distances move
      across the threshold.
    scales: [quick, paper]
    where: {case: by segment}
    expect: {wrong_share: {at-most: 0.05}}
