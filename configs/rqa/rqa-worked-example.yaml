analysis: rqa
title: The worked example
question: Do the publications' small examples come out as printed, also when tiles cut their lines?
source: >-
  Rawald, Sips, Marwan and Leser, "Massively Parallel Analysis of Similarity Matrices on
  Heterogeneous Hardware", Figures 1 and 2; Rawald, "Scalable and Efficient Analysis of Large
  High-Dimensional Data Sets in the Context of Recurrence Analysis", Figures 2.1, 2.2, 2.4 and 4.1.
cases:
  - name: sine
    data: {values: [0, 0.7, 1, 0.7, 0, -0.7, -1, -0.7, 0, 0.7, 1, 0.7, 0]}
    grid:
      dimension: 2
      delay: 2
      radius: 1
      theiler: [1, 2]
      tile: [4, 11]
      shards: [1, 3]
      build-submatrix: true
  # The three extreme matrices of Figure 2.4.
  - name: empty
    data: {values: [0, 1, 0, 1, 0, 1, 0, 1, 0, 1]}
    grid: {radius: 0, <<: &every-line {theiler: 0, min-diagonal: 1, min-vertical: 1, min-white: 1}}
  - name: chequerboard
    data: {values: [0, 1, 0, 1, 0, 1, 0, 1, 0, 1]}
    grid: {radius: 0.5, <<: *every-line}
  - name: full
    data: {values: [0, 1, 0, 1, 0, 1, 0, 1, 0, 1]}
    grid: {radius: 2, <<: *every-line}
plots:
  - recurrence:
      where: &published {case: sine, theiler: 1, tile: 4, shards: 1}
      tiles: true
      number: ["Figures 2.1, 2.2 and 4.1", Figures 1 and 2]
      caption: A sine, and the recurrence plot of its vectors, cut into tiles.
  - histograms: {where: *published, caption: The line lengths of the sine's plot.}
  - recurrence:
      where: &extremes {case: [empty, chequerboard, full]}
      number: Figure 2.4
      caption: An empty, a chequered and a full matrix.
  - histograms: {where: *extremes, number: Figure 2.4, caption: "Their histograms."}
claims:
  - text: Thirteen points give eleven vectors of dimension 2 with delay 2.
    source: Figure 2.1
    published: The figure numbers eleven vectors.
    where: {case: sine}
    expect: {vectors: 11}
  - text: >-
      The marked lines, which all cross a border between tiles, are counted whole: a vertical one
      of 3 cells, a white one of 5, and a diagonal one of 4. Each is the longest of its kind, once
      the neighbours of the main diagonal are left out.
    source: Figures 2.2 and 4.1
    published: The lengths are those of the lines that the figures mark.
    where: {case: sine, theiler: 2, tile: 4}
    expect: {Lmax: 4, Vmax: 3, Wmax: 5}
  - text: Dividing the matrix does not change the result.
    source: Section 4.1
    published: The carry-over buffers are to give the lines of the whole matrix.
    where: {case: sine, theiler: 1}
    identical: digest
  - text: A chequerboard of N vectors has N²/2 vertical and N²/2 white lines, each of one cell.
    source: Figure 2.4
    published: Here N is 10.
    where: {case: chequerboard}
    expect: {vertical_lines: 50, white_lines: 50, Vmax: 1, Wmax: 1}
