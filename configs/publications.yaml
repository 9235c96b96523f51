# The five publications, their studies, and each figure and table that shows a result.
#
# An item names the `study` that makes it again. If a plot there has the item's `number`, that is
# its counterpart, and else the study's table. A `remark` says what differs, or why no study can.
# The report works out an item's fidelity from its runs, unless `fidelity` says that none can do better.
# Diagrams that explain a method, and tables of hardware or settings, are not listed.

- name: RQA thesis
  about: recurrence analysis on GPUs and CPUs
  hardware: a Radeon RX 470, a GeForce GTX 690 and two Xeon E5620
  authors: T. Rawald
  title: >-
    Scalable and Efficient Analysis of Large High-Dimensional Data Sets in the Context of Recurrence
    Analysis
  issued: doctoral thesis, Humboldt-Universität zu Berlin, 2018
  items:
    - {number: Figure 1.1, topic: A month of temperatures, study: rqa-plots}
    - {number: "Figures 2.1, 2.2 and 4.1", topic: The sine and its tiles, study: rqa-worked-example}
    - {number: Figure 2.3, topic: Four types of recurrence plot, study: rqa-plots}
    - {number: Figure 2.4, topic: Histograms of extreme matrices, study: rqa-worked-example}
    - {number: Table 3.3, topic: Exact and approximate measures, study: rqa-approximation}
    - {number: Figure 6.1, topic: Time by distribution, study: rqa-distribution}
    - {number: Figure 6.2, topic: Time by metric, study: rqa-metric}
    - {number: Figure 6.3, topic: The optimiser, study: rqa-compiler}
    - {number: Figure 6.4, topic: Rows against columns, study: rqa-layout}
    - number: Figure 6.5
      topic: Bytes fetched, by layout
      study: rqa-layout
      fidelity: another quantity
      remark: &counted Counts from the design stand for the vendor's counters.
    - {number: Figure 6.6, topic: Recurrence rate by radius, study: rqa-sparse}
    - {number: Figure 6.7, topic: Vertical lines in a sparse matrix, study: rqa-sparse}
    - {number: Figure 6.8, topic: Diagonal lines in a sparse matrix, study: rqa-sparse}
    - {number: Figure 6.9, topic: Recurrence rate by dimension, study: rqa-bits}
    - {number: Figure 6.10, topic: Creating bytes or bits, study: rqa-bits}
    - {number: Figure 6.11, topic: Vertical lines in bytes or bits, study: rqa-bits}
    - {number: Figure 6.12, topic: Diagonal lines in bytes or bits, study: rqa-bits}
    - {number: Figures 6.13 and 6.14, topic: Bytes moved with recycling, study: rqa-recycling, fidelity: another quantity, remark: *counted}
    - {number: Figure 6.15, topic: Time with recycling, study: rqa-recycling}
    - {number: Figure 6.16, topic: Storing or recomputing, study: rqa-materialisation}
    - {number: Figures 6.17 to 6.20, topic: Grid directories, study: rqa-grid-index}
    - number: Table 6.1
      topic: Counters of the grid directories
      remark: &counters >-
        They come from AMD's profiler on its own GPU, and the design alone does not tell them.
    - {number: Figures 6.21 to 6.24, topic: K-d trees, study: rqa-kd-tree, fidelity: another quantity, remark: nanoflann's tree stands for those of SciPy and scikit-learn.}
    - {number: Figure 7.1, topic: Selection strategies, study: rqa-tuning}
    - {number: Figure 7.2, topic: "One thread, OpenMP and OpenCL", study: rqa-efficiency}
    - {number: Figure 7.3, topic: Several GPUs, study: rqa-devices, fidelity: none, remark: &four "It needs four GPUs, and no recording has them."}
    - {number: Appendix B, topic: Elements moved with and without a matrix, study: rqa-materialisation}
    - {number: Figure D.1, topic: The four distributions, study: rqa-distribution}
    - {number: Table D.12, topic: Recurrence rate by radius, study: rqa-sparse}
    - {number: Table D.24, topic: The measures of the Potsdam series, study: rqa-potsdam}
    - {number: Figures and Tables E.1 to E.3, topic: Time by distribution, study: rqa-distribution}
    - {number: Figures and Tables E.4 to E.6, topic: Time by metric, study: rqa-metric}
    - {number: Figures and Tables E.7 to E.9, topic: The optimiser, study: rqa-compiler}
    - {number: "Figures E.10 to E.12, Tables E.10, E.12 and E.13", topic: Time by layout, study: rqa-layout}
    - {number: Table E.11, topic: Counters by layout, remark: *counters}
    - {number: "Figures E.13 to E.18, Tables E.14 to E.19", topic: Dense or sparse, study: rqa-sparse}
    - {number: "Figures E.19 to E.27, Tables E.20 to E.28", topic: Bytes or bits, study: rqa-bits}
    - {number: "Figures E.28 to E.30, Tables E.29, E.31 and E.32", topic: Recycling, study: rqa-recycling}
    - {number: Table E.30, topic: Counters with recycling, remark: *counters}
    - {number: "Figures E.31 to E.33, Tables E.33 to E.35", topic: Storing or recomputing, study: rqa-materialisation}
    - {number: "Figures E.34 to E.45, Tables E.36 to E.47", topic: Grid directories, study: rqa-grid-index}
    - {number: "Figures E.46 to E.59, Tables E.48 to E.61", topic: K-d trees, study: rqa-kd-tree, fidelity: another quantity, remark: nanoflann's tree stands for those of SciPy and scikit-learn.}
    - {number: "Figures E.60 to E.62, Tables E.62 to E.67", topic: Selection strategies, study: rqa-tuning}
    - {number: "Figure E.63, Table E.68", topic: "One thread, OpenMP and OpenCL", study: rqa-efficiency}
    - {number: "Figure E.64, Table E.69", topic: Several GPUs, study: rqa-devices, fidelity: none, remark: *four}

- name: RQA paper
  about: five designs for the recurrence matrix
  hardware: a Core i7-3820, a GeForce GTX 690 and a Radeon HD 7470
  authors: T. Rawald, M. Sips, N. Marwan and U. Leser
  title: Massively Parallel Analysis of Similarity Matrices on Heterogeneous Hardware
  issued: "2015"
  items:
    - {number: Figures 1 and 2, topic: The sine and its plot, study: rqa-worked-example}
    - {number: Table 1, topic: The designs A to E, study: rqa-designs}
    - {number: Figure 4, topic: Their times without the optimiser, study: rqa-designs}
    - {number: Figure 5, topic: Their times with it, study: rqa-designs}

- name: MP thesis
  about: the matrix profile on a cluster
  hardware: the nodes of SuperMUC Phase 2
  authors: G. Pfeilschifter
  title: Time Series Analysis with Matrix Profile on HPC Systems
  issued: thesis, Technical University of Munich, 2019
  items:
    - {number: Figure 23, topic: Roofline, study: mp-kernels, fidelity: another quantity, remark: *counted}
    - {number: Table 6, topic: The points of the roofline, study: mp-kernels, fidelity: another quantity, remark: *counted}
    - {number: Figure 24, topic: Sequential kernels, study: mp-kernels}
    - number: Table 7
      topic: Counters of the vectorised kernels
      remark: They come from LIKWID on SuperMUC's processors, and the design alone does not tell them.
    - {number: Figure 25, topic: Block length, study: mp-block-length}
    - {number: Figure 26, topic: Scaling with bands, study: mp-diagonal-scaling, fidelity: reduced, remark: &ranks "The recorded run has 16 ranks on one node, where the thesis has 1,089."}
    - {number: Table 8, topic: Models of that scaling, study: mp-diagonal-scaling, fidelity: reduced, remark: *ranks}
    - {number: Figure 27, topic: Overheads with bands, study: mp-diagonal-scaling, fidelity: reduced, remark: *ranks}
    - number: Table 9
      topic: Scaling by call path, with bands
      remark: &profiled Score-P and Extra-P gave this for the functions of the thesis's own program.
    - {number: Tables 10 and 11, topic: Two cost models and their predictions, study: mp-model}
    - {number: Figure 28, topic: Scaling with tiles, study: mp-tiled-scaling, fidelity: reduced, remark: *ranks}
    - {number: Figures 29 and 31, topic: Overheads with tiles, study: mp-tiled-scaling, fidelity: reduced, remark: *ranks}
    - {number: Figure 30, topic: The calls that read and write, study: mp-tiled-scaling, fidelity: reduced, remark: *ranks}
    - {number: Figure 32, topic: Opening the output, study: mp-tiled-scaling, fidelity: reduced, remark: *ranks}
    - {number: Figure 36, topic: Idling, study: mp-tiled-scaling, fidelity: reduced, remark: *ranks}
    - {number: Tables 12 and 24, topic: "Scaling by call path, with tiles", remark: *profiled}
    - {number: Figure 33, topic: Bands against tiles, study: mp-schemes, fidelity: reduced, remark: *ranks}
    - {number: Figure 34, topic: Throughput beside SCAMP, study: mp-throughput}
    - {number: Tables 13 and 25, topic: Models of that throughput, study: mp-throughput}
    - {number: Figure 35, topic: MPI bandwidth, study: mp-network, fidelity: another quantity, remark: "On one machine this is shared memory, and no network."}
    - {number: Table 18, topic: Sequential kernels, study: mp-kernels}
    - {number: Tables 19 and 20, topic: Block length, study: mp-block-length}
    - {number: Table 21, topic: Strong scaling with bands, study: mp-diagonal-scaling, fidelity: reduced, remark: *ranks}
    - {number: Table 22, topic: Times by ranks and size, study: mp-model}
    - number: Table 23
      topic: Two runs on thousands of ranks
      study: mp-model
      fidelity: none
      remark: Without such a cluster there are only the models' predictions.
    - {number: Table 26, topic: Bands against tiles, study: mp-schemes, fidelity: reduced, remark: *ranks}

- name: DTW paper
  about: subsequence search on a GPU
  hardware: a Radeon of the HD 7900 series
  authors: S. Huang, G. Dai, Y. Sun, Z. Wang, Y. Wang and H. Yang
  title: DTW-Based Subsequence Similarity Search on AMD Heterogeneous Computing Platform
  items:
    - {number: Figure 4, topic: What the bounds prune, study: dtw-pruning, fidelity: stand-in data, remark: The paper does not name its series.}
    - {number: Figure 6, topic: Speed by band, study: dtw-band}
    - {number: Table I, topic: Time by OpenCL call, study: dtw-profile}
    - {number: Table II, topic: A long electrocardiogram, study: dtw-ecg}
    - number: Table III
      topic: Insect recordings
      study: dtw-epg
      remark: The other authors' GPU and FPGA times are published values only.
    - number: Section III.B.3
      topic: Normalising by segment
      study: dtw-segment-error
      remark: The paper makes the claim without an experiment.

- name: BCCD thesis
  about: causal discovery on a GPU
  hardware: a laptop with a Core i7-4710HQ and an NVIDIA GPU
  authors: An unnamed author
  title: A bachelor's thesis on accelerating BCCD with CUDA
  issued: its text has no title page
  items:
    - {number: Figure 3.1, topic: Time by stage, study: bccd-stages, fidelity: another quantity, remark: "The program is in C++, where the thesis timed MATLAB."}
    - number: Figure 3.4
      topic: Time by implementation
      study: bccd-variants
      remark: The MATLAB and Python times are published values only.
    - {number: Figure 3.5, topic: Many sets of five, study: bccd-stress}
    - {number: Figure 3.6, topic: The work around the kernel, study: bccd-overhead}
