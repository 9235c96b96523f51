analysis: mp
title: MPI messages
question: >-
  What bandwidth do blocking messages between two ranks reach? On one machine this measures shared
  memory; the thesis measured the network between two nodes.
source: >-
  Pfeilschifter, "Time Series Analysis with Matrix Profile on HPC Systems", Figure 35.
timed: true
skip-absent-devices: true
repetitions: 1
data: {values: [0]} # no series is needed
grid:
  driver: ping-pong
  ranks: 2
  message-bytes: [64, 1024, 16384, 262144, 4194304]
scales:
  smoke: {grid: {message-bytes: [64, 262144]}}
  paper: {grid: {message-bytes: [8, 64, 256, 1024, 4096, 16384, 65536, 262144, 1048576, 4194304]}}
published:
  - {columns: [message-bytes, seconds], rows: [[64, 5.7e-6]]}
columns: [seconds, bytes_per_second]
plots:
  - lines:
      {x: message-bytes, y: bytes_per_second, log: true, log-x: true, number: Figure 35, caption: "Bandwidth."}
  - lines:
      {x: message-bytes, y: seconds, by: origin, log: true, log-x: true, caption: The time of a round trip.}
