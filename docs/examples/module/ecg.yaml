# The Snakefile beside this one makes the two files. They are listed, since a pattern would only
# find files that exist already.
analysis: rqa
data: {file: [clean/minute-0.csv, clean/minute-3.csv]}
grid: {dimension: 3, delay: 6, rate: [0.02, 0.05]}
plots:
  - lines: {x: rate, y: DET, by: input}
