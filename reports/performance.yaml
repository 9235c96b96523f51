# The rows of the tables in docs/performance.md, which scripts/performance_tables.py fills from the
# recorded studies. A `query` chooses Quadrat's rows and those of the other tools, of which the fastest
# is shown. A recording that has speeds in the place of times needs the cells or points under `work`.

rqa:
  - text: Rössler system, 30,000 points, RR 3%
    machine: EPYC with AVX2
    study: rqa-peers
    query: generator == 'rossler'
    own_query: precision == 64
  - text: Uniform noise, 30,000 points, RR 28%
    machine: EPYC with AVX2
    study: rqa-peers
    query: generator == 'uniform'
    own_query: precision == 64
  - text: ECG, 50,000 vectors, RR 0.1%
    machine: EPYC
    study: rqa-growth
    query: case.str.startswith('ECG') and case.str.contains('by length') and vectors == 50000
  - text: ECG, 50,000 vectors, RR 9%
    machine: EPYC
    study: rqa-growth
    query: case.str.startswith('ECG') and radius == 0.0405
  - text: Noise in 16 dimensions, 25,000 vectors
    machine: EPYC
    study: rqa-growth
    query: case.str.startswith('noise') and vectors == 25000
  - text: ECG, 7.8 million vectors, RR 0.3%
    machine: H200
    study: rqa-growth
    query: vectors == 7800000
  - text: Noise in 16 dimensions, 1 million vectors
    machine: H200
    study: rqa-growth
    query: case.str.startswith('noise') and vectors == 1000000

mp:
  - text: ECG, 125,000 points, window 1,000
    machine: EPYC
    study: mp-growth
    query: case.str.startswith('ECG') and length == 125000 and driver != 'attimo'
  - text: ECG, 2 million points, window 1,000
    machine: EPYC
    study: mp-growth
    query: length == 2000000
  - text: Random walk, 2¹⁷ points
    machine: EPYC
    study: mp-peers
    query: window == 100
    work: {cells_per_second: 8573623878}
  - text: Noise, 2¹⁷ points
    machine: EPYC
    study: mp-growth
    query: case.str.startswith('noise') and length == 131072
  - text: Random walk, 2¹⁵ points, `--raw`
    machine: EPYC
    study: mp-variants
    query: case.str.startswith('raw')
    work: {cells_per_second: 532799046}
  - text: Random walk, 2¹⁷ points, `--neighbours 5`
    machine: EPYC
    study: mp-variants
    query: neighbours == 5
    work: {cells_per_second: 8573623878}
  - text: Random walk, 2¹⁴ points, eight channels
    machine: EPYC
    study: mp-variants
    query: case.str.startswith('eight')
    work: {cells_per_second: 132185670}
  - text: ECG, 1 million points, window 1,000
    machine: H200
    study: mp-growth
    query: case.str.startswith('ECG') and length == 1000000
  - text: ECG, 7.8 million points, window 1,000
    machine: H200
    study: mp-growth
    query: length == 7824879
  - text: Noise, 2²⁰ points
    machine: H200
    study: mp-growth
    query: length == 1048576
  - text: Noise, 2²² points
    machine: H200
    study: mp-growth
    query: length == 4194304

dtw:
  - text: Band 0.05
    machine: EPYC with AVX2
    study: dtw-peers
    query: band == 0.05
    work: {points_per_second: 99873}
  - text: Band 0.1
    machine: EPYC with AVX2
    study: dtw-peers
    query: band == 0.1
    work: {points_per_second: 99873}
  - text: Six channels, band 0.1
    machine: EPYC
    study: dtw-channels
    query: not raw
    work: {points_per_second: 99873}
  - text: Six channels, band 0.1, `--raw`
    machine: EPYC
    study: dtw-channels
    query: raw
    work: {points_per_second: 99873}

bccd:
  - text: 20 variables
    machine: EPYC
    study: bccd-peers
    query: variables == 20
  - text: 40 variables
    machine: EPYC
    study: bccd-peers
    query: variables == 40
  - text: 80 variables
    machine: EPYC
    study: bccd-peers
    query: variables == 80
