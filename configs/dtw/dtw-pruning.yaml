analysis: dtw
title: What the lower bounds leave
question: >-
  How many windows pass LB_pDTW and LB_Keogh, and where do they lie?
source: >-
  Huang, Dai, Sun, Wang, Wang and Yang, "DTW-Based Subsequence Similarity Search on AMD
  Heterogeneous Computing Platform", Figure 4. It does not name its series. Its threshold of 40 is
  taken here as the squared distance.
data: {dataset: mitbih-208, rows: "0:104400"}
query: {dataset: mitbih-208, rows: "106200:106560"}
grid: {band: 0.05, threshold: 6.3246, trace: true, device: cpu, exclusion: 0}
cases:
  - name: ten seconds
    data: {rows: "100000:103960"}
    grid: {corner: 3}
  - name: long
    grid: {corner: {from: 1, to: 6}}
    scales: {smoke: {data: {rows: "96000:104000"}, grid: {corner: [1, 6]}}, quick: {grid: {corner: [1, 3, 6]}}}
columns: [windows, corner_survivors, survivors, groups, survivor_share, survivors_per_group, found]
plots:
  - bounds:
      where: {case: ten seconds}
      number: Figure 4
      caption: Both bounds and the distance along an electrocardiogram.
  - matches:
      where: {case: ten seconds}
      caption: The matches within the threshold there.
  - lines:
      x: corner
      y: [corner_survivors, survivors, found]
      log: true
      where: {case: long}
      caption: The windows that are left after each stage, by the size of LB_pDTW's corners.
claims:
  - text: Few windows survive both bounds, and they come in groups.
    source: Section IV.C, Figure 4
    published: The figure shows it for one series, without numbers.
    published-with: a series that it does not name
    where: {case: long}
    expect: {survivor_share: {at-most: 0.1}, survivors_per_group: {at-least: 5}}
