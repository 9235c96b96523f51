# The JSON Schema of a study file. docs/studies.md explains the keys.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
required: [analysis]
additionalProperties: false
properties:
  analysis: {enum: [rqa, mp, dtw, bccd]}
  title: &text {type: string, minLength: 1}
  question: *text
  source: *text
  # What `data` and `grid` may hold depends on the source and the analysis: see $defs.
  data: &mapping {type: object}
  against: *mapping
  query: *mapping
  cross: *mapping
  joint: *mapping
  grid: *mapping
  exclude: {type: array, items: {type: object, minProperties: 1}}
  scales: &scales
    type: object
    additionalProperties: false
    properties:
      smoke: &layer
        type: object
        additionalProperties: false
        properties: {data: *mapping, grid: *mapping}
      quick: *layer
      paper: *layer
  cases:
    type: array
    minItems: 1
    items:
      type: object
      required: [name]
      additionalProperties: false
      properties: {name: *text, data: *mapping, grid: *mapping, scales: *scales}
  timed: {type: boolean}
  repetitions: {type: integer, minimum: 1, maximum: 1000}
  time-limit: {type: number, exclusiveMinimum: 0, maximum: 100000000}
  skip-absent-devices: {type: boolean}
  published:
    type: array
    items:
      type: object
      required: [columns, rows]
      additionalProperties: false
      properties:
        with: *mapping
        beside: *mapping
        columns: &names {type: array, minItems: 1, items: *text}
        rows: {type: array, items: {type: array}}
  table-steps:
    type: array
    items:
      enum:
        [over-peers, share-of-peak, over-best-fixed, scaling, saturation, cost-models, band-costs,
         roofline, over-baseline, calls, misses, accuracy]
  columns: *names
  plots:
    type: array
    items:
      type: object
      minProperties: 1
      maxProperties: 1
      additionalProperties: false
      properties:
        heatmap:
          type: object
          required: [x, y, value]
          additionalProperties: false
          properties:
            <<: &of-any-plot
              where: *mapping
              caption: *text
              number: {type: [string, array], minLength: 1, minItems: 1, items: *text}
            x: *text
            y: *text
            value: *text
            facet: *text
            pool: &pool {type: [string, array], minItems: 1, items: *text}
        lines: &curves
          type: object
          required: [x, y]
          additionalProperties: false
          properties:
            <<: *of-any-plot
            x: *text
            y: {type: [string, array], minItems: 1, items: *text}
            by: *text
            facet: *text
            pool: *pool
            log: {type: boolean}
            log-x: {type: boolean}
            diagonal: {type: boolean}
        dots: *curves
        recurrence:
          type: object
          additionalProperties: false
          properties: {<<: *of-any-plot, tiles: {type: boolean}}
        histograms: &of-results
          type: object
          additionalProperties: false
          properties: *of-any-plot
        vectors: *of-results
        windows: *of-results
        profile: *of-results
        matches: *of-results
        bounds: *of-results
        graph: *of-results
  claims:
    type: array
    items:
      type: object
      required: [text]
      anyOf: [required: [expect], required: [identical], required: [ratio]]
      additionalProperties: false
      properties:
        text: *text
        where: *mapping
        expect:
          type: object
          minProperties: 1
          additionalProperties:
            type: [number, object]
            minProperties: 1
            additionalProperties: false
            properties: {at-least: &number {type: number}, at-most: *number}
        scales: {type: array, items: {enum: [smoke, quick, paper]}}
        original-data: {type: boolean}
        own: {type: boolean}
        identical: *text
        ratio:
          type: object
          required: [value, of, to, at-least]
          additionalProperties: false
          properties: {value: *text, of: *mapping, to: *mapping, at-least: *number, at-most: *number}

$defs:
  range:
    type: object
    required: [from, to]
    additionalProperties: false
    properties:
      from: *number
      to: *number
      step: &above-zero {type: number, exclusiveMinimum: 0}
      count: {type: integer, minimum: 2}
      log: {type: boolean}

  # The file jobs.yaml of a profile.
  sizing:
    type: object
    additionalProperties: false
    properties:
      job-seconds: *above-zero
      threads: {type: integer, minimum: 1, maximum: 1024}
      gpus: &count {type: integer, minimum: 0}
      time-margin: *above-zero
      extra-minutes: *count
      memory-margin: *above-zero
      extra-memory-mb: *count
      mpi-launcher: *names
      exclusive: {type: string}

  sources:
    file:
      additionalProperties: false
      properties:
        file: {type: [string, array], minLength: 1, minItems: 1, items: *text}
        column: &columns {type: [string, integer, array], items: {type: [string, integer]}}
        drop-column: *columns
        rows: &rows {type: string, pattern: "^[0-9]*:[0-9]*$", description: "A:B, such as 0:1000"}
        separator: {enum: [comma, semicolon, tab, space]}
        decimal: {enum: [point, comma]}
        blank: {enum: [skip, missing]}
        skip-lines: *count
        missing-marker: {type: [string, number, array], items: {type: [string, number]}}
        encoding: *text
        header: {enum: ["yes", "no"]}
        time-column: {type: [string, integer]}
        sampling-rate: *above-zero
        resample: {type: [string, number]}
        sort-by-time: {type: boolean}
        date-order: {enum: [day-first, month-first]}
    dataset:
      additionalProperties: false
      properties: {dataset: *text, rows: *rows, length: &positive {type: integer, minimum: 1}}
    generator:
      required: [length]
      additionalProperties: false
      properties:
        generator: &generator
          enum: [uniform, normal, exponential, cauchy, walk, weather, sine, rossler, repeats, linear-gaussian]
        length: *positive
        seed: *count
        period: {type: number, minimum: 2}
        drift: *number
        motif: {type: integer, minimum: 2}
        variables: &variables {type: integer, minimum: 2, maximum: 4096}
        degree: &degree {type: number, minimum: 0, maximum: 20}
        hidden: &hidden {type: number, minimum: 0, maximum: 0.5}
    values:
      additionalProperties: false
      properties:
        values: {type: array, minItems: 1, items: *number}

  # For each analysis, one value of each grid key.
  grids:
    rqa:
      dimension: &suggestible
        {type: [integer, string], minimum: 1, pattern: "^suggested$", description: a whole number or 'suggested'}
      delay: *suggestible
      radius: &size {type: number, minimum: 0}
      radius-fraction: *size
      inner-radius: *size
      joint-radius: *size
      rate: {type: number, minimum: 0, maximum: 1}
      neighbours: *positive
      compare: {enum: [less, at-most]}
      convention: {enum: [pyrqa, accrqa, julia, pyunicorn, crqa]}
      missing: {enum: [refuse, skip, interpolate]}
      normalise: {type: boolean}
      theiler-lines: {enum: [diagonal, both, upper-diagonal]}
      rr: {enum: [all, outside, outside-over-all]}
      border: {enum: [keep, drop, drop-white]}
      recurrence-times: {type: boolean}
      trend: {type: boolean}
      window: *positive
      step: *positive
      metric: {enum: [euclidean, maximum, manhattan]}
      precision: {enum: [32, 64]}
      theiler: *count
      min-diagonal: *positive
      min-vertical: *positive
      min-white: *positive
      image: {type: integer, minimum: 0, maximum: 4096}
      device: &device
        type: string
        pattern: "^(auto|cpu|reference|gpu|opencl(:.*)?)$"
        description: auto, cpu, gpu, opencl, opencl:NAME or reference
      threads: &threads {type: integer, minimum: 1, maximum: 1024}
      tile: *positive
      shards: &shards {type: integer, minimum: 1, maximum: 100000}
      build-submatrix: {type: boolean}
      devices: *positive
      design:
        enum: [tuned, operators, a, b, c, d, e, grid-atomics, grid-sorting, kd-tree, scalar, approximate]
      layout: {enum: [column, row]}
      matrix: {enum: [byte, bit, sparse]}
      reuse: {enum: [stored, recycled, recomputed]}
      unroll: {type: integer, minimum: 1, maximum: 32}
      optimiser: {enum: ["on", "off"]}
      strategy: {enum: [random, epsilon-greedy, vw-greedy, epsilon-first, epsilon-decreasing]}
      strategy-seed: *count
      generator: *generator
      seed: *count
      vectors: *positive
      driver: {enum: [pyrqa, accrqa, pyunicorn, peaks]}
    mp:
      window: {type: integer, minimum: 3, maximum: 100000}
      exclusion: *count
      fraction: {type: number, exclusiveMinimum: 0, maximum: 1}
      seed: *count
      top: {type: integer, minimum: 0, maximum: 10000}
      design: {enum: [tuned, scrimp, reduced, blocked, blocked-simd]}
      block-length: *positive
      device: *device
      threads: *threads
      tile: *positive
      shards: *shards
      length: *positive
      ranks: {type: [integer, string], minimum: 1, pattern: "^all$", description: a whole number or 'all'}
      scheme: {enum: [tiles, bands]}
      scaling: {enum: [strong, weak]}
      driver: {enum: [scamp, stumpy, peaks, ping-pong]}
      message-bytes: *positive
    dtw:
      band: {type: number, minimum: 0, maximum: 1}
      band-samples: *count
      top: {type: integer, minimum: 1, maximum: 1000000}
      threshold: *size
      exclusion: *count
      raw: {type: boolean}
      design: {enum: [tuned, baseline, paper]}
      corner: {type: integer, minimum: 1, maximum: 6}
      trace: {type: boolean}
      device: *device
      threads: *threads
      tile: {type: integer, minimum: 1, maximum: 16777216}
      shards: *shards
      length: *positive
      driver: {enum: [dtaidistance, tslearn, peaks]}
    bccd:
      samples: {type: integer, minimum: 3, maximum: 1000000000}
      threshold: {type: number, minimum: 0.01, maximum: 0.99}
      max-size: {type: integer, minimum: 2, maximum: 5}
      alpha-w: {type: number, exclusiveMinimum: 1, maximum: 1000000}
      prior-scale: {type: number, minimum: 0.001, maximum: 1000000}
      cause: *text
      not-cause: *text
      design: {enum: [tuned, per-structure, no-log, local-memory]}
      precision: {enum: [32, 64]}
      device: *device
      threads: *threads
      tile: {type: integer, minimum: 1, maximum: 1048576}
      repeat: {type: integer, minimum: 1, maximum: 10000000}
      variables: *variables
      length: *positive
      seed: *count
      degree: *degree
      hidden: *hidden
      driver: {enum: [fci, peaks]}
      alpha: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
