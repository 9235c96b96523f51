// A visitor for sweep.cl that narrows, for each column, an interval of rough distances around those
// with some ranks. It only guesses for select.cl, which checks.

#define BINS 32
// An interval is narrow enough with this few cells.
#define FEW 16
#define INFINITE_BITS 0x7f800000u

typedef struct {
  // The least and the greatest rank among the rows that are visited.
  int2 ranks;
  // It is narrow enough if its ends are this near, whatever the cells, since those are then ties.
  uint least_width;
  int is_sample;
} Wanted;

typedef struct {
  // The first bin has all cells below the interval.
  uint cells[1 + BINS][ITEMS];
} Shared;

typedef struct {
  Wanted wanted;
  // Each has the bits of its two ends, and 1 once it is narrow enough.
  global uint4* intervals;
  global uint *saved_cells, *unfinished;

  uint4 interval;
  float bins_per_unit;
  uint below;
} Visitor;

#define VISITOR_PARAMETERS \
  Wanted wanted, global uint4 *intervals, global uint *saved_cells, global uint *unfinished
#define VISITOR {wanted, intervals, saved_cells, unfinished}

float begin(Visitor* v, local Shared* shared, const Column* column) {
  for (int bin = 0; bin <= BINS; ++bin) {
    shared->cells[bin][get_local_id(0)] =
        column->is_first_slice ? 0 : v->saved_cells[bin * get_global_size(0) + get_global_id(0)];
  }
  v->interval = column->exists ? v->intervals[column->index] : 1;
  if (v->interval.z != 0 || isinf(norm_of(column->criteria[0], column->index)))
    v->interval = (uint4)(0, 0, 1, 0);
  v->bins_per_unit = (BINS - 0x1p-12f) / max(v->interval.y - v->interval.x, 1u);
  return as_float(v->interval.y);
}

void visit(Visitor* v, local Shared* shared, const Column* column,
           local const Candidates* candidates, int count) {
#pragma unroll 1
  for (int first = 0; first < count; first += 32) {
    const uint2 words = nearer_than(as_float2(v->interval.xy), column, candidates, 0, first);
    v->below += popcount(words.x);
    for (uint open = words.y & ~words.x; open != 0;) {
      const uint bits = as_uint(distance_to(column, candidates, 0, first + take_first(&open)));
      ++shared->cells[1 + min((uint)((bits - v->interval.x) * v->bins_per_unit), BINS - 1u)]
                     [get_local_id(0)];
    }
  }
}

// Returns the ends of the bin that has this rank, and its cells. Beyond the interval, a bin reaches
// to 0 or to infinity.
uint3 bin_with(uint rank, const Visitor* v, local const Shared* shared) {
  for (int bin = 0; bin <= BINS; ++bin) {
    const uint cells = shared->cells[bin][get_local_id(0)];
    if (rank < cells && bin == 0) return (uint3)(0, v->interval.x, UINT_MAX);
    if (rank < cells) {
      const float2 ends = (float2)(bin - 1.001f, bin + 0.001f) / v->bins_per_unit;
      return (uint3)(min(v->interval.x + convert_uint2_sat(ends) + (uint2)(0, 1), INFINITE_BITS),
                     cells);
    }
    rank -= cells;
  }
  return (uint3)(v->interval.y, INFINITE_BITS, UINT_MAX);
}

void end(Visitor* v, local Shared* shared, const Column* column) {
  shared->cells[0][get_local_id(0)] += v->below;
  for (int bin = 0; bin <= BINS; ++bin)
    v->saved_cells[bin * get_global_size(0) + get_global_id(0)] =
        shared->cells[bin][get_local_id(0)];
  if (!column->is_last_slice || v->interval.z != 0) return;

  const uint3 upper = bin_with(v->wanted.ranks.y, v, shared);
  // If a sample cannot tell the lower end, it is taken to be 2^-16 of the upper.
  const uint low = v->wanted.ranks.x < 0 ? sub_sat(upper.y, 16u << 23)
                                         : bin_with(v->wanted.ranks.x, v, shared).x;
  const bool is_narrow =
      !v->wanted.is_sample && (upper.z <= FEW || upper.y - low <= v->wanted.least_width);
  v->intervals[column->index] = (uint4)(low, upper.y, is_narrow, 0);
  if (!is_narrow) atomic_inc(v->unfinished);
}
