analysis: mp
title: The matrix profile as the series grows
question: >-
  How does the time grow with the length, on a real electrocardiogram and on noise, where nothing can
  be pruned? SCAMP computes the same whole profile, and pyattimo finds only its top motif.
timed: true
skip-absent-devices: true
cases:
  - name: ECG, one core
    data: &ecg {dataset: attimo-ecg, length: 2000000}
    grid: {<<: &core {device: cpu, threads: 1}, window: 1000, length: [31250, 62500, 125000]}
    scales:
      smoke: &small {data: {length: 4000}, grid: {length: [3000, 4000]}}
      paper: &long {grid: {length: [125000, 500000, 2000000]}}
  - name: ECG, pyattimo
    data: *ecg
    grid: {<<: *core, driver: attimo, window: 1000, length: [31250, 62500, 125000]}
    scales: {smoke: *small, paper: *long}
  - name: ECG, SCAMP on one core
    data: *ecg
    grid: {<<: *core, driver: scamp, window: 1000, length: [31250, 62500, 125000]}
    scales: {smoke: *small}
  - name: noise, one core
    data: &noise {generator: normal, length: 131072}
    grid: {<<: *core, window: 100, length: [32768, 65536, 131072]}
    scales: {smoke: *small}
  - name: noise, SCAMP on one core
    data: *noise
    grid: {<<: *core, driver: scamp, window: 100, length: [32768, 65536, 131072]}
    scales: {smoke: *small}
  - name: ECG, GPU
    data: {dataset: attimo-ecg}
    grid: {device: gpu, window: 1000, length: [1000000, 2000000, 4000000, 7824879]}
    scales: {smoke: *small}
  - name: ECG, SCAMP on a GPU
    data: *ecg
    grid: {device: gpu, driver: scamp, window: 1000, length: [500000, 1000000]}
    scales: {smoke: *small}
  - name: noise, GPU
    data: {generator: normal, length: 4194304}
    grid: {device: gpu, window: 100, length: [1048576, 2097152, 4194304]}
    scales: {smoke: *small}
  - name: noise, SCAMP on a GPU
    data: {generator: normal, length: 4194304}
    grid: {device: gpu, driver: scamp, window: 100, length: [524288, 1048576]}
    scales: {smoke: *small}
table-steps: [exponents]
columns: [implementation, peer_setting, seconds, exponent, share_computed, motif_distance]
plots:
  - lines:
      <<: &curves {x: length, y: seconds, by: implementation, facet: device, log: true, log-x: true}
      where: {window: 1000}
      caption: The electrocardiogram, with a window of 1,000. A tool that is not installed is left out.
  - lines: {<<: *curves, where: {window: 100}, caption: "White noise, with a window of 100."}
claims:
  - text: On one core, the electrocardiogram's time grows with a power of the length below 1.7.
    scales: [paper]
    where: {case: "ECG, one core"}
    expect: {exponent: {at-most: 1.7}}
  - text: On a GPU it does so too.
    scales: [quick, paper]
    where: {case: "ECG, GPU"}
    expect: {exponent: {at-most: 1.7}}
  - text: On one core, the whole profile of two million points takes less time than pyattimo's top motif.
    scales: [paper]
    original-data: true
    where: {length: 2000000}
    ratio: {value: seconds, of: {case: "ECG, one core"}, to: {case: "ECG, pyattimo"}, at-most: 1}
  - text: On noise, 95% of the cells or more are computed.
    where: {case: "noise, one core"}
    expect: {share_computed: {at-least: 0.95}}
