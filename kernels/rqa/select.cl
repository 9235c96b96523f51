// A visitor for sweep.cl that finds the exact distance with some rank in each column, near the
// interval that narrow.cl has guessed. Where the guess is wrong, it leaves UNKNOWN.

#define KEPT 32
#define UNKNOWN ULONG_MAX

// The least of a column's distinct distances between its limits, in order, and their cells.
typedef struct {
  ulong distances[KEPT];
  uint cells[KEPT];
  uint size, below;
} Nearest;

typedef int Shared;

typedef struct {
  uint rank;
  global const uint4* intervals;
  global Nearest* all_nearest;
  global ulong* results;

  float norm;
  float2 limits;
  uint below;
} Visitor;

#define VISITOR_PARAMETERS \
  uint rank, global const uint4 *intervals, global Nearest *all_nearest, global ulong *results
#define VISITOR {rank, intervals, all_nearest, results}

float begin(Visitor* v, local Shared* shared, const Column* column) {
  global Nearest* nearest = &v->all_nearest[get_global_id(0)];
  if (column->is_first_slice) nearest->size = nearest->below = 0;
  const Criterion a = column->criteria[0];
  v->norm = column->exists ? norm_of(a, column->index) : INFINITY;
  v->limits = fmin(as_float2(v->intervals[column->index].xy), FLT_MAX);
  // The exact distance may lie one error outside the interval, and its own limits one more.
  for (int k = 0; k < 3; ++k)
    v->limits = (float2)(limits_of(a, v->limits.x, v->norm).x,
                         limits_of(a, fmin(v->limits.y, FLT_MAX), v->norm).y);
  return v->limits.y;
}

void keep(global Nearest* nearest, ulong distance) {
  int place = 0;
  while (place < nearest->size && nearest->distances[place] < distance) ++place;
  if (place == KEPT) return;
  if (place < nearest->size && nearest->distances[place] == distance) {
    ++nearest->cells[place];
    return;
  }
  nearest->size = min(nearest->size + 1, (uint)KEPT);
  for (int k = nearest->size - 1; k > place; --k) {
    nearest->distances[k] = nearest->distances[k - 1];
    nearest->cells[k] = nearest->cells[k - 1];
  }
  nearest->distances[place] = distance;
  nearest->cells[place] = 1;
}

void visit(Visitor* v, local Shared* shared, const Column* column,
           local const Candidates* candidates, int count) {
#pragma unroll 1
  for (int first = 0; first < count; first += 32) {
    const uint2 words = nearer_than(v->limits, column, candidates, 0, first);
    v->below += popcount(words.x);
    for (uint open = words.y & ~words.x; open != 0;) {
      const int row = candidates->rows[first + take_first(&open)];
      keep(&v->all_nearest[get_global_id(0)],
           exact_distance(column->criteria[0], row, column->index));
    }
  }
}

void end(Visitor* v, local Shared* shared, const Column* column) {
  global Nearest* nearest = &v->all_nearest[get_global_id(0)];
  nearest->below += v->below;
  if (!column->is_last_slice || !column->exists) return;
  ulong found = UNKNOWN;
  uint cells = nearest->below;
  for (int k = 0; k < nearest->size && cells <= v->rank; ++k) {
    cells += nearest->cells[k];
    if (cells > v->rank) found = nearest->distances[k];
  }
  // The cells that were not computed exactly must be surely nearer, or surely no nearer.
  const Criterion a = column->criteria[0];
  const float2 own = limits_of(a, as_rough(a, found), v->norm);
  v->results[column->index] = v->limits.x <= own.x && own.y <= v->limits.y ? found : UNKNOWN;
}
