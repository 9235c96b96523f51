// Offers the neighbours in strips of the distance matrix to the keys of their rows and columns.
// lib/mp/recurrence.hpp has the recurrence, and lib/mp/keys.hpp the keys and the tolerance.
//
// A work-group of ITEMS takes a strip. Each work-item follows DIAGONALS neighbouring diagonals, an
// odd number so that work-items read different banks, and slides their columns through its
// registers. The group holds BLOCKS * DIAGONALS rows in local memory at a time.
//
// A cell costs three float64 operations: two for its covariance, and one for a single test. That
// is against the least bar of its row and of the work-item's columns, which differ little.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

#define WIDTH (ITEMS * DIAGONALS)
#define HEIGHT (BLOCKS * DIAGONALS)

// Other groups lower a key meanwhile, and an old value does no harm. GPUs load it in one piece;
// the standard promises that only of an atomic operation.
#if PLAIN_READS
#define READ_KEY(key) (*(volatile global ulong*)(key))
#else
#define READ_KEY(key) atom_or(key, 0UL)
#endif

typedef struct {
  int2 rows, columns, diagonals;
} Strip;

typedef struct {
  double trusted, error, slack, half_per_window;
  int window;
} Tolerance;

typedef struct {
  global const double *samples, *means, *mean_errors, *inverse_norms, *norms;
  global const double2* steps;
  // Null if the side wants no neighbours.
  global ulong* keys;
} Side;

double centred(Side side, int window, int k) {
  return (side.samples[window + k] - side.means[window]) - side.mean_errors[window];
}

double covariance(Side a, int i, Side b, int j, int window) {
  double sum = 0;
  // The first factors add up to 0, so the small part of b's mean drops out.
  for (int k = 0; k < window; ++k) sum = fma(centred(a, i, k), b.samples[j + k] - b.means[j], sum);
  return sum;
}

double distance_from_samples(Side a, int i, Side b, int j, int window) {
  double sum = 0;
#pragma unroll 1
  for (int k = 0; k < window; ++k) {
    const double gap =
        centred(a, i, k) * a.inverse_norms[i] - centred(b, j, k) * b.inverse_norms[j];
    sum = fma(gap, gap, sum);
  }
  return sqrt(window * sum);
}

typedef struct {
  double2 step;
  // 0 and infinity for a window that can be nobody's neighbour.
  double inverse_norm, norm;
  // The least correlation that is worth a look.
  double bar;
} Window;

// A diagonal keeps its first covariance until it enters `inside`.
Window load(Side side, long window, int2 inside, Tolerance tolerance) {
  // Loading from the nearest window needs no branch, so the loads of many windows overlap.
  const int nearest = clamp(window, (long)inside.x, (long)inside.y - 1);
  const double2 step = side.steps[nearest];
  const double inverse_norm = side.inverse_norms[nearest];
  const double norm = side.norms[nearest];
  const ulong key = side.keys != 0 ? READ_KEY(&side.keys[nearest]) : 0;

  const bool counts = window == nearest && inverse_norm > 0;
  const double to_beat = (key >> INDEX_BITS) * (1.0 / (1 << UNIT_BITS)) - tolerance.slack;
  const double bar = 1 - tolerance.error - to_beat * to_beat * tolerance.half_per_window;
  return (Window){window == nearest && window > inside.x ? step : 0, counts ? inverse_norm : 0,
                  counts ? norm : INFINITY, counts && to_beat > 0 ? bar : INFINITY};
}

void offer(Side side, int window, double distance, int partner, Tolerance tolerance) {
  atom_min(&side.keys[window],
           ((ulong)(long)(distance * (1 << UNIT_BITS)) << INDEX_BITS) | partner);
}

double distance_at(double correlation, Tolerance tolerance) {
  return sqrt(2 * tolerance.window * (1 - correlation));
}

// The slow path, for a row in which some of a work-item's cells may have reached a bar.
void settle(const double* covariances, Side a, int i, double row_inverse_norm, double row_bar,
            Side b, int first_j, local const double* inverse_norms, local const double* bars,
            Tolerance tolerance) {
  if (row_inverse_norm == 0) return;
  double best = -2;
  int best_j = 0;
#pragma unroll 1
  for (int v = 0; v < DIAGONALS; ++v) {
    const double correlation = covariances[v] * inverse_norms[v] * row_inverse_norm;
    const bool row_hit = correlation >= row_bar && inverse_norms[v] > 0;
    const bool column_hit = correlation >= bars[v];
    if (!row_hit && !column_hit) continue;
    const int j = first_j + v;
    if (correlation > tolerance.trusted) {
      const double distance = distance_from_samples(a, i, b, j, tolerance.window);
      if (row_hit) offer(a, i, distance, j, tolerance);
      if (column_hit) offer(b, j, distance, i, tolerance);
      continue;
    }
    if (column_hit) offer(b, j, distance_at(correlation, tolerance), i, tolerance);
    if (row_hit && correlation > best) {
      best = correlation;
      best_j = j;
    }
  }
  if (best > -2) offer(a, i, distance_at(best, tolerance), best_j, tolerance);
}

// Positive numbers are ordered like their high 32 bits, and comparing those spares the float64
// units.
int high_bits(double x) {
  return (int)(as_long(x) >> 32);
}

// Rounds a bar down from its high bits. Anything may reach a negative one, so that becomes -0,
// whose high bits are the least of all and stay so in a product.
double coarse_bar(int bits) {
  return as_double((ulong)min((uint)bits, 0x80000000u) << 32);
}

#define SIDE_PARAMETERS(s)                                                          \
  global const double *s##_samples, global const double *s##_means,                 \
      global const double *s##_mean_errors, global const double *s##_inverse_norms, \
      global const double *s##_norms, global const double2 *s##_steps, global ulong *s##_keys
#define SIDE(s) \
  {s##_samples, s##_means, s##_mean_errors, s##_inverse_norms, s##_norms, s##_steps, s##_keys}

// Offers the cells of a few single diagonals, from the samples. Without such a start, every cell
// of the first strips would take the slow path.
kernel void scout(global const Strip* strips, Tolerance tolerance, SIDE_PARAMETERS(a),
                  SIDE_PARAMETERS(b)) {
  const Side a = SIDE(a), b = SIDE(b);
  const Strip strip = strips[get_global_id(1)];
  if (get_global_id(0) >= strip.rows.y - strip.rows.x) return;
  const int i = strip.rows.x + get_global_id(0);
  const int j = i + strip.diagonals.x;
  if (a.inverse_norms[i] == 0 || b.inverse_norms[j] == 0) return;
  const double distance = distance_from_samples(a, i, b, j, tolerance.window);
  offer(a, i, distance, j, tolerance);
  if (b.keys != 0) offer(b, j, distance, i, tolerance);
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void join(global const Strip* strips,
                                                                    Tolerance tolerance,
                                                                    SIDE_PARAMETERS(a),
                                                                    SIDE_PARAMETERS(b)) {
  local double2 row_steps[HEIGHT], row_norms_and_bars[HEIGHT], column_steps[WIDTH + HEIGHT];
  local double row_inverse_norms[HEIGHT];
  local double column_inverse_norms[WIDTH + HEIGHT], column_bars[WIDTH + HEIGHT];
  // The high bits of the least among DIAGONALS bars, from each column on.
  local int least_bars[WIDTH + HEIGHT];
  const Side a = SIDE(a), b = SIDE(b);
  const Strip strip = strips[get_group_id(0)];
  const int item = get_local_id(0);
  const int own = item * DIAGONALS;

  // Each diagonal's first cell, with neighbouring work-items on neighbouring samples.
  for (int k = item; k < WIDTH; k += ITEMS) {
    const long diagonal = (long)strip.diagonals.x + k;
    const int i = max((long)strip.rows.x, strip.columns.x - diagonal);
    column_steps[k].x = diagonal < strip.diagonals.y
                            ? covariance(a, i, b, i + diagonal, tolerance.window)
                            : -INFINITY;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  double covariances[DIAGONALS];
#pragma unroll
  for (int v = 0; v < DIAGONALS; ++v) covariances[v] = column_steps[own + v].x;

  for (long top = strip.rows.x; top < strip.rows.y; top += HEIGHT) {
    const long left = top + strip.diagonals.x;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = item; k < HEIGHT; k += ITEMS) {
      const Window row = load(a, top + k, strip.rows, tolerance);
      row_steps[k] = row.step;
      row_inverse_norms[k] = row.inverse_norm;
      row_norms_and_bars[k] = (double2)(row.norm, row.bar);
    }
#pragma unroll 4
    for (int k = item; k < WIDTH + HEIGHT; k += ITEMS) {
      const Window column = load(b, left + k, strip.columns, tolerance);
      column_steps[k] = column.step;
      column_inverse_norms[k] = column.inverse_norm;
      column_bars[k] = column.bar;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = item; k <= WIDTH + HEIGHT - DIAGONALS; k += ITEMS) {
      int least = INT_MAX;
#pragma unroll
      for (int v = 0; v < DIAGONALS; ++v) least = min(least, high_bits(column_bars[k + v]));
      least_bars[k] = least;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const bool is_inside =
        left + own < strip.columns.y && left + own + DIAGONALS + HEIGHT > strip.columns.x;
    const int height = is_inside ? min((long)HEIGHT, strip.rows.y - top) : 0;
    double2 steps[DIAGONALS];
    double inverse_norms[DIAGONALS];
#pragma unroll
    for (int v = 0; v < DIAGONALS - 1; ++v) {
      steps[v] = column_steps[own + v];
      inverse_norms[v] = column_inverse_norms[own + v];
    }
#pragma unroll 1
    for (int block = 0; block < height; block += DIAGONALS) {
#pragma unroll
      for (int r = 0; r < DIAGONALS; ++r) {
        const int row = block + r;
        const int newest = (r + DIAGONALS - 1) % DIAGONALS;
        steps[newest] = column_steps[own + row + DIAGONALS - 1];
        inverse_norms[newest] = column_inverse_norms[own + row + DIAGONALS - 1];
        const double2 row_step = row_steps[row];
        const double2 norm_and_bar = row_norms_and_bars[row];
        const double bar = coarse_bar(min(high_bits(norm_and_bar.y), least_bars[own + row]));
        int best = INT_MIN;
#pragma unroll
        for (int v = 0; v < DIAGONALS; ++v) {
          const int slot = (r + v) % DIAGONALS;
          covariances[v] =
              fma(row_step.y, steps[slot].x, fma(row_step.x, steps[slot].y, covariances[v]));
          best = max(best, high_bits(covariances[v] * inverse_norms[slot]));
        }
        if (best >= high_bits(bar * norm_and_bar.x)) {
          // A copy, so that indexing it does not push the originals out of the registers.
          double copy[DIAGONALS];
#pragma unroll
          for (int v = 0; v < DIAGONALS; ++v) copy[v] = covariances[v];
          settle(copy, a, top + row, row_inverse_norms[row], norm_and_bar.y, b, left + own + row,
                 &column_inverse_norms[own + row], &column_bars[own + row], tolerance);
        }
      }
    }
  }
}
