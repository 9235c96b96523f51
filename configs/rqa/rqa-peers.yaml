analysis: rqa
title: RQA beside other tools
question: >-
  How fast is one core, beside PyRQA, AccRQA and pyunicorn at their best settings? They work in
  float32, and only PyRQA also finds all three histograms.
timed: true
skip-absent-devices: true
data: {generator: rossler, length: 6000}
grid: {dimension: 3, threads: 1}
scales: {smoke: {data: {length: 500}}, paper: {data: {length: 30000}}}
cases:
  - name: rossler
    grid: {<<: &rossler {generator: rossler, delay: 6, radius: 1.2}, device: cpu, precision: [32, 64]}
  - name: noise
    grid: {<<: &noise {generator: uniform, delay: 1, radius: 0.5}, device: cpu, precision: [32, 64]}
  - {name: "peers, rossler", grid: {<<: *rossler, driver: &peers [pyrqa, accrqa, pyunicorn]}}
  - {name: "peers, noise", grid: {<<: *noise, driver: *peers}}
table-steps: [over-peers]
columns: [implementation, peer_setting, cells_per_second, speedup, TT, answer_gap]
plots:
  - dots:
      x: implementation
      y: cells_per_second
      facet: generator
      log: true
      caption: The median of the repetitions, with their range. A tool that is not installed is left out.
claims:
  - text: The other tools give the same answer, to 1e-4.
    where: {case: ["peers, rossler", "peers, noise"]}
    expect: {answer_gap: {at-most: 1e-4}}
  - text: On the Rössler series Quadrat is 30 times as fast as the best of them.
    scales: [paper]
    where: {case: rossler}
    expect: {speedup: {at-least: 30}}
    difference: >-
      That figure needs AVX-512. With AVX2 alone the kernel takes about 1.4 times as long.
  - text: On noise it is 15 times as fast.
    scales: [paper]
    where: {case: noise}
    expect: {speedup: {at-least: 15}}
  - text: The default, float64, takes at most 1.3 times as long as float32.
    scales: [quick, paper]
    where: {case: rossler}
    ratio: {value: seconds, of: {precision: 64}, to: {precision: 32}, at-most: 1.3}
