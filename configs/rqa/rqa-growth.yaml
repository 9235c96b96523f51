analysis: rqa
title: RQA as the series and the recurrence rate grow
question: >-
  How does the time grow with the length and with the recurrence rate, on a real electrocardiogram and
  on noise in 16 dimensions, where nothing can be pruned? PyRQA works in float32.
timed: true
skip-absent-devices: true
cases:
  - name: ECG by length
    data: &ecg {dataset: attimo-ecg, length: 1000100}
    grid:
      <<: [&core {device: cpu, threads: 1}, &beats {dimension: 4, delay: 10, radius: 0.0055}]
      vectors: [25000, 50000, 100000]
    scales:
      smoke: &small {data: {length: 1100}, grid: {vectors: [500, 1000]}}
      paper: {grid: {vectors: [50000, 100000, 200000, 400000]}}
  - name: ECG by length, PyRQA
    data: *ecg
    grid: {<<: [*core, *beats], driver: pyrqa, vectors: [25000, 50000]}
    scales: {smoke: *small}
  - name: noise by length
    data: &noise {generator: normal, length: 1000100}
    grid: {<<: [*core, &scatter {dimension: 16, delay: 1, radius: 3}], vectors: [25000, 50000, 100000]}
    scales: {smoke: *small}
  - name: noise by length, PyRQA
    data: *noise
    grid: {<<: [*core, *scatter], driver: pyrqa, vectors: [12500, 25000]}
    scales: {smoke: *small}
  - name: ECG by rate
    data: *ecg
    grid: {<<: [*core, *beats], radius: &radii [0.0025, 0.0055, 0.0105, 0.0205, 0.0405], vectors: 50000}
    scales: {smoke: &few {data: {length: 1100}, grid: {vectors: 1000, radius: [0.125, 3]}}}
  - name: ECG by rate, PyRQA
    data: *ecg
    grid: {<<: [*core, *beats], driver: pyrqa, radius: [0.0055, 0.0405], vectors: 50000}
    scales: {smoke: *few}
  - name: noise by rate
    data: *noise
    grid: {<<: [*core, *scatter], radius: [2.5, 3, 3.5, 4], vectors: 50000}
    scales: {smoke: *few}
  - name: ECG by length, GPU
    data: {dataset: attimo-ecg}
    grid: {<<: *beats, device: gpu, vectors: [1000000, 2000000, 4000000, 7800000]}
    scales: {smoke: *small}
  - name: ECG by length, PyRQA on a GPU
    data: *ecg
    grid: {<<: *beats, device: gpu, driver: pyrqa, vectors: [125000, 250000]}
    scales: {smoke: *small}
  - name: noise by length, GPU
    data: *noise
    grid: {<<: *scatter, device: gpu, vectors: [250000, 500000, 1000000]}
    scales: {smoke: *small}
  - name: ECG by rate, GPU
    data: *ecg
    grid: {<<: *beats, device: gpu, radius: *radii, vectors: 1000000}
    scales: {smoke: *few}
table-steps: [exponents]
columns: [implementation, peer_setting, RR, seconds, exponent, share_computed]
plots:
  - lines:
      <<: &curves {y: seconds, by: implementation, facet: device, log: true, log-x: true}
      x: vectors
      where: {case: [ECG by length, "ECG by length, PyRQA", "ECG by length, GPU", "ECG by length, PyRQA on a GPU"]}
      caption: The electrocardiogram, by length. A tool that is not installed is left out.
  - lines:
      <<: *curves
      x: vectors
      where: {case: [noise by length, "noise by length, PyRQA", "noise by length, GPU"]}
      caption: Noise, by length.
  - lines:
      <<: *curves
      x: RR
      by: case
      where: {case: [ECG by rate, "ECG by rate, PyRQA", noise by rate, "ECG by rate, GPU"]}
      caption: By recurrence rate, with 50,000 vectors on one core and a million on the GPU.
claims:
  - text: On the electrocardiogram under 5% of the cells are computed.
    scales: [paper]
    original-data: true
    where: {case: ECG by length}
    expect: {share_computed: {at-most: 0.05}}
  - text: On noise, 95% of the cells or more are computed.
    where: {case: noise by length}
    expect: {share_computed: {at-least: 0.95}}
