// The float32 half of join.cl and prune.cl: it offers cells to the shortlists of
// lib/core/mp/shortlist.hpp, and leaves it to the host to confirm them.

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

typedef float real;
typedef float2 real2;

typedef struct {
  int window;
  // Each side has room for this many rivals.
  uint capacity;
} Constants;

typedef struct {
  global const float *samples, *means, *df, *dg, *inverse_norms, *norms;
  // These are the bits of floats, which are ordered like integers, as only one value is negative.
  global int* bounds;
  global ulong* favourites;
  global ulong2* rivals;
  global uint* rival_count;
} Side;

#define SIDE_PARAMETERS(s)                                                                    \
  global const float *restrict s##_samples, global const float *restrict s##_means,           \
      global const float *restrict s##_df, global const float *restrict s##_dg,               \
      global const float *restrict s##_inverse_norms, global const float *restrict s##_norms, \
      global int *s##_bounds, global ulong *s##_favourites, global ulong2 *s##_rivals,        \
      global uint *s##_rival_count
#define SIDE(s)                                                            \
  {s##_samples, s##_means,  s##_df,         s##_dg,     s##_inverse_norms, \
   s##_norms,   s##_bounds, s##_favourites, s##_rivals, s##_rival_count}

// This covariance reaches no threshold, and stays finite.
#define OUTSIDE (-0x1p110f)

int high_bits(float x) {
  return as_int(x);
}

float from_high_bits(uint bits) {
  return as_float(bits);
}

float2 step_of(Side side, int window) {
  return (float2)(side.df[window], side.dg[window]);
}

// Other groups lower a bound meanwhile, and an old value does no harm. The standard allows such a
// read only as an atomic operation, which GPUs can do without.
float bound_of(Side side, int window) {
#if PLAIN_READS
  return as_float(side.bounds[window]);
#else
  return as_float(atomic_or(&side.bounds[window], 0));
#endif
}

// Returns the least correlation that is worth a look.
float threshold_of(Side side, int window, Constants constants) {
  const float bound = bound_of(side, window);
  return bound >= 0 ? 1 - bound : INFINITY;
}

float covariance(Side a, int i, Side b, int j, int window) {
  global const float *x = a.samples + i, *y = b.samples + j;
  const float x_mean = a.means[i], y_mean = b.means[j];
  float sum = 0;
#pragma unroll 8
  for (int k = 0; k < window; ++k) sum = fma(x[k] - x_mean, y[k] - y_mean, sum);
  return sum;
}

float least_of_entry(ulong entry) {
  return as_float((uint)(entry >> 32));
}

// A rival uses up the budget. If there is no room for it, the budget is gone at once.
bool add_rival(Side side, int window, ulong entry, Constants constants, global int* budget) {
  if (atomic_dec(budget) <= 0) return false;
  const uint place = atomic_inc(side.rival_count);
  if (place >= constants.capacity) {
    atomic_min(budget, -1);
    return false;
  }
  side.rivals[place] = (ulong2)(window, entry);
  return true;
}

// Without a budget this cell is computed again, but the favourite is not. So that keeps its place
// until it is among the rivals.
void offer(Side side, int window, int partner, float least, float most, Constants constants,
           global int* budget) {
  if (least > bound_of(side, window)) return;
  const float bound = min(most, as_float(atomic_min(&side.bounds[window], as_int(most))));
  if (least > bound) return;
  const ulong entry = upsample(as_uint(least), (uint)partner);
  for (ulong favourite = atom_or(&side.favourites[window], 0UL);;) {
    const ulong loser = max(entry, favourite);
    if (least_of_entry(loser) <= bound && !add_rival(side, window, loser, constants, budget))
      return;
    if (loser == entry) return;
    favourite = atom_cmpxchg(&side.favourites[window], loser, entry);
    if (favourite == loser) return;
  }
}

// The correlation has been raised by the margin, so it is an upper bound.
void offer_cell(Side a, int i, bool row_hit, Side b, int j, bool column_hit, float correlation,
                float margin, Constants constants, global int* budget) {
  const float least = correlation < 1 ? 1 - correlation : 0;
  // If both have overflowed, this leaves a bound that no distance reaches.
  const float most = fabs(fmin(1 - (correlation - 2 * margin), 3.0f));
  if (row_hit) offer(a, i, j, least, most, constants, budget);
  if (column_hit) offer(b, j, i, least, most, constants, budget);
}
