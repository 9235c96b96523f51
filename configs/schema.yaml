# The JSON Schema of a study file. docs/studies.md explains the keys. Those that are flags of the
# executables come from the tables of fields in lib/, and are added when this is loaded.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
required: [analysis]
additionalProperties: false
properties:
  analysis: {enum: [rqa, mp, regimes, consensus, dtw, bccd]}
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
        [over-peers, share-of-peak, exponents, over-best-fixed, scaling, saturation, cost-models,
         band-costs, roofline, over-baseline, calls, misses, accuracy]
  columns: *names
  row-per-window: {type: boolean}
  compare:
    type: object
    additionalProperties: false
    properties:
      by: *text
      groups: {type: array, minItems: 2, items: {type: [string, number, boolean]}}
      subject: *text
      paired: {type: boolean}
      measures: &some-names {type: [string, array], minLength: 1, minItems: 1, items: *text}
      each: *some-names
      where: *mapping
      permutations: {type: integer, minimum: 1}
      seed: {type: integer, minimum: 0}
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
              number: *some-names
              size:
                type: string
                pattern: "^[0-9.]+ *x *[0-9.]+ *(mm|cm|in)$"
                description: a width, a height and their unit, such as 89x60mm
              font-size: {type: number, minimum: 2, maximum: 72}
              title: &any-text {type: string}
              xlabel: *any-text
              ylabel: *any-text
              labels: {type: object, additionalProperties: *any-text}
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
          properties:
            <<: &of-any-result
              <<: *of-any-plot
              panels: *some-names
              measures: *some-names
              zoom: {type: array, minItems: 2, maxItems: 2, items: {type: [number, string]}}
              unit: *any-text
            tiles: {type: boolean}
        comparison:
          type: object
          additionalProperties: false
          properties: {<<: *of-any-plot, measures: *some-names}
        histograms: &of-results
          type: object
          additionalProperties: false
          properties: *of-any-result
        vectors: *of-results
        windows: *of-results
        profile: *of-results
        regimes: *of-results
        consensus: *of-results
        matches: *of-results
        bounds: *of-results
        graph: *of-results
  claims:
    type: array
    items:
      type: object
      required: [text]
      anyOf:
        - required: [expect]
        - required: [identical]
        - required: [ratio]
        - required: [rank]
        - {required: [needs], properties: {needs: *text}}
      additionalProperties: false
      properties:
        <<: &conditions
          text: *text
          where: *mapping
          expect:
            type: object
            minProperties: 1
            additionalProperties:
              type: [number, object]
              minProperties: 1
              additionalProperties: false
              properties: &bounds
                at-least: &number {type: number}
                at-most: *number
                about:
                  type: [number, array]
                  exclusiveMinimum: 1
                  minItems: 1
                  items: {type: number, exclusiveMinimum: 1}
          identical: *text
          ratio:
            type: [object, array]
            minItems: 1
            <<: &ratio
              required: [value, of, to]
              anyOf: [required: [at-least], required: [at-most], required: [about]]
              additionalProperties: false
              properties: {<<: *bounds, value: *text, of: *mapping, to: *mapping, each: *text}
            items: {<<: *ratio, type: object}
          rank:
            type: object
            required: [value, of, among, at-most]
            additionalProperties: false
            properties: {value: *text, of: *mapping, among: *text, at-most: *number}
        control:
          type: object
          required: [text]
          anyOf: [required: [expect], required: [ratio]]
          additionalProperties: false
          properties: *conditions
        source: *text
        published: *text
        difference: *text
        needs: &set-up
          type: [string, object]
          additionalProperties: {type: [string, number, object], additionalProperties: false, properties: *bounds}
        published-with: *set-up
        scales: {type: array, items: {enum: [smoke, quick, paper]}}
        original-data: {type: boolean}
        own: {type: boolean}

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
        rows: &rows {type: string, pattern: "^[0-9]*:[0-9]*$", description: "A:B, such as 0:1000"}
    recordings:
      additionalProperties: false
      properties: {recordings: *text}
    dataset:
      additionalProperties: false
      properties: {dataset: *text, rows: *rows, length: &positive {type: integer, minimum: 1}}
    generator:
      required: [length]
      additionalProperties: false
    values:
      additionalProperties: false
      properties:
        values: {type: array, minItems: 1, items: *number}

  # These are the grid keys of each analysis that are no flags of its one-step command, with the rule for
  # one value. Those under `from-generator` vary generated data.
  grids:
    rqa:
      from-generator: [generator, seed]
      shards: &shards {type: integer, minimum: 1, maximum: 100000}
      build-submatrix: {type: boolean}
      vectors: *positive
      driver: {enum: [pyrqa, accrqa, pyunicorn, peaks]}
    mp:
      shards: *shards
      length: *positive
      ranks: {type: [integer, string], minimum: 1, pattern: "^all$", description: a whole number or 'all'}
      scheme: {enum: [tiles, bands]}
      parallel-output: {type: boolean}
      scaling: {enum: [strong, weak]}
      driver: {enum: [scamp, stumpy, attimo, peaks, ping-pong]}
      message-bytes: *positive
    regimes: {}
    consensus: {}
    dtw:
      shards: *shards
      length: *positive
      driver: {enum: [dtaidistance, tslearn, peaks]}
    bccd:
      from-generator: [variables, length, seed, degree, hidden]
      driver: {enum: [fci, peaks]}
      alpha: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
