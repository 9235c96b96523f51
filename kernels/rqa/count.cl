// A visitor for sweep.cl that makes DistanceCounts with BINS bins.

typedef struct {
  ulong low, high, shift;
} Interval;

typedef struct {
  uint cells[BINS];
} Shared;

typedef struct {
  Interval interval;
  // The last element of the first counts the cells below the interval.
  global ulong *cells, *least, *most;

  float2 limits;
  ulong below;
} Visitor;

#define VISITOR_PARAMETERS \
  Interval interval, global ulong *cells, global ulong *least, global ulong *most
#define VISITOR {interval, cells, least, most}

float begin(Visitor* v, local Shared* shared, const Column* column) {
  clear_counts(shared->cells, BINS);
  const Criterion a = column->criteria[0];
  const float norm = column->exists ? norm_of(a, column->index) : INFINITY;
  v->limits = (float2)(limits_of(a, as_rough(a, v->interval.low), norm).x,
                       limits_of(a, as_rough(a, v->interval.high), norm).y);
  return v->limits.y;
}

void visit(Visitor* v, local Shared* shared, const Column* column,
           local const Candidates* candidates, int count) {
#pragma unroll 1
  for (int first = 0; first < count; first += 32) {
    const uint2 words = nearer_than(v->limits, column, candidates, 0, first);
    v->below += popcount(words.x);
    for (uint open = words.y & ~words.x; open != 0;) {
      const ulong distance = exact_distance(
          column->criteria[0], candidates->rows[first + take_first(&open)], column->index);
      v->below += distance < v->interval.low;
      if (distance < v->interval.low || distance >= v->interval.high) continue;
      const int bin = (distance - v->interval.low) >> v->interval.shift;
      atomic_inc(&shared->cells[bin]);
      if (distance < PEEK(atom_or, &v->least[bin])) atom_min(&v->least[bin], distance);
      if (distance > PEEK(atom_or, &v->most[bin])) atom_max(&v->most[bin], distance);
    }
  }
}

void end(Visitor* v, local Shared* shared, const Column* column) {
  add_counts(shared->cells, BINS, v->cells);
  atom_add(&v->cells[BINS], v->below);
}
