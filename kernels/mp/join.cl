// Offers the neighbours in strips of the distance matrix to the collector, whose source comes
// first. lib/core/mp/recurrence.hpp has the recurrence, and lib/core/mp/keys.hpp the keys and the
// tolerance.
//
// A work-group of ITEMS takes a strip. Each work-item follows DIAGONALS neighbouring diagonals, an
// odd number so that work-items read different banks, and slides their columns through its
// registers, a block of DIAGONALS rows at a time. A stage in local memory holds BLOCKS of them.
//
// A cell costs three float64 operations: two for its covariance, and one for a single test. That
// is against the least threshold of its block's rows and columns, which differ little. The few
// blocks that pass are listed, and the whole group goes over them again at the end of the stage.

#define WIDTH (ITEMS * DIAGONALS)
#define HEIGHT (BLOCKS * DIAGONALS)
#define SUSPECTS (ITEMS / 2)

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
  // It is null if the side wants no neighbours.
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
  double threshold;
} Window;

// A diagonal keeps its first covariance until it enters `inside`.
Window load(Side side, long window, int2 inside, Tolerance tolerance) {
  // Loading from the nearest window needs no branch, so the loads of many windows overlap.
  const int nearest = clamp(window, (long)inside.x, (long)inside.y - 1);
  const double2 step = side.steps[nearest];
  const double inverse_norm = side.inverse_norms[nearest];
  const double norm = side.norms[nearest];
  const ulong key = side.keys != 0 ? key_to_beat(side.keys, nearest) : 0;

  const bool counts = window == nearest && inverse_norm > 0;
  const double to_beat = (key >> INDEX_BITS) * (1.0 / (1 << UNIT_BITS)) - tolerance.slack;
  const double threshold = 1 - tolerance.error - to_beat * to_beat * tolerance.half_per_window;
  return (Window){window == nearest && window > inside.x ? step : 0, counts ? inverse_norm : 0,
                  counts ? norm : INFINITY, counts && to_beat > 0 ? threshold : INFINITY};
}

double advance(double covariance, double2 row_step, double2 column_step) {
  return fma(row_step.y, column_step.x, fma(row_step.x, column_step.y, covariance));
}

typedef struct {
  double2 row_steps[HEIGHT], column_steps[WIDTH + HEIGHT];
  double row_norms[HEIGHT], row_inverse_norms[HEIGHT], row_thresholds[HEIGHT];
  double column_inverse_norms[WIDTH + HEIGHT], column_thresholds[WIDTH + HEIGHT];
  // The high bits of the least among each DIAGONALS thresholds.
  int least_row_thresholds[BLOCKS], least_column_thresholds[ITEMS + BLOCKS];
} Stage;

// The slow path: goes over a block's part of one diagonal again, from the cell `first` of the
// stage, which is cell `origin + first` of the matrix.
void settle(double covariance, int2 first, local const Stage* stage, int2 origin, Side a, Side b,
            Tolerance tolerance) {
#pragma unroll 1
  for (int row = first.x, column = first.y; row < first.x + DIAGONALS; ++row, ++column) {
    covariance = advance(covariance, stage->row_steps[row], stage->column_steps[column]);
    const double row_factor = stage->row_inverse_norms[row];
    const double column_factor = stage->column_inverse_norms[column];
    const double correlation = covariance * column_factor * row_factor;
    const bool row_hit = correlation >= stage->row_thresholds[row] && column_factor > 0;
    const bool column_hit = correlation >= stage->column_thresholds[column] && row_factor > 0;
    if (!row_hit && !column_hit) continue;
    const int i = origin.x + row, j = origin.y + column;
    const double distance = correlation > tolerance.trusted
                                ? distance_from_samples(a, i, b, j, tolerance.window)
                                : sqrt(2 * tolerance.window * (1 - correlation));
    if (row_hit) offer(a.keys, i, distance, j);
    if (column_hit) offer(b.keys, j, distance, i);
  }
}

// Positive numbers are ordered like their high 32 bits, and comparing those spares the float64
// units.
int high_bits(double x) {
  return (int)(as_long(x) >> 32);
}

// Rounds a threshold down from its high bits. Anything may reach a negative one, so that becomes
// -0, whose high bits are the least of all and stay so in a product.
double coarse_threshold(int bits) {
  return as_double((ulong)min((uint)bits, 0x80000000u) << 32);
}

int least_of(local const double* thresholds) {
  int least = INT_MAX;
#pragma unroll
  for (int v = 0; v < DIAGONALS; ++v) least = min(least, high_bits(thresholds[v]));
  return least;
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
  offer(a.keys, i, distance, j);
  if (b.keys != 0) offer(b.keys, j, distance, i);
}

// Called by the whole group, for the stage that begins at this cell.
void fill(local Stage* stage, long top, long left, Side a, Side b, Strip strip,
          Tolerance tolerance) {
  const int item = get_local_id(0);
  for (int k = item; k < HEIGHT; k += ITEMS) {
    const Window row = load(a, top + k, strip.rows, tolerance);
    stage->row_steps[k] = row.step;
    stage->row_norms[k] = row.norm;
    stage->row_inverse_norms[k] = row.inverse_norm;
    stage->row_thresholds[k] = row.threshold;
  }
#pragma unroll 4
  for (int k = item; k < WIDTH + HEIGHT; k += ITEMS) {
    const Window column = load(b, left + k, strip.columns, tolerance);
    stage->column_steps[k] = column.step;
    stage->column_inverse_norms[k] = column.inverse_norm;
    stage->column_thresholds[k] = column.threshold;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int k = item; k < ITEMS + BLOCKS; k += ITEMS) {
    stage->least_column_thresholds[k] = least_of(&stage->column_thresholds[k * DIAGONALS]);
    if (k < BLOCKS)
      stage->least_row_thresholds[k] = least_of(&stage->row_thresholds[k * DIAGONALS]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

// A work-item's registers: its diagonals, and a ring of the columns that they are crossing.
typedef struct {
  double covariances[DIAGONALS];
  double2 steps[DIAGONALS];
  double inverse_norms[DIAGONALS];
} Front;

void take_column(Front* front, int slot, local const Stage* stage, int column) {
  front->steps[slot] = stage->column_steps[column];
  front->inverse_norms[slot] = stage->column_inverse_norms[column];
}

// The fast path. Returns whether a cell of the block may have reached a threshold.
bool sweep(Front* front, local const Stage* stage, int item, int block) {
  local const int* column_thresholds = &stage->least_column_thresholds[item + block];
  const double threshold = coarse_threshold(
      min(stage->least_row_thresholds[block], min(column_thresholds[0], column_thresholds[1])));
  bool is_suspect = false;
#pragma unroll
  for (int r = 0; r < DIAGONALS; ++r) {
    const int row = block * DIAGONALS + r;
    take_column(front, (r + DIAGONALS - 1) % DIAGONALS, stage,
                item * DIAGONALS + row + DIAGONALS - 1);
    const double2 row_step = stage->row_steps[row];
    int best = INT_MIN;
#pragma unroll
    for (int v = 0; v < DIAGONALS; ++v) {
      const int slot = (r + v) % DIAGONALS;
      front->covariances[v] = advance(front->covariances[v], row_step, front->steps[slot]);
      best = max(best, high_bits(front->covariances[v] * front->inverse_norms[slot]));
    }
    is_suspect |= best >= high_bits(threshold * stage->row_norms[row]);
  }
  return is_suspect;
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void join(global const Strip* strips,
                                                                    Tolerance tolerance,
                                                                    SIDE_PARAMETERS(a),
                                                                    SIDE_PARAMETERS(b)) {
  local Stage stage;
  // Blocks in which a cell may have reached a threshold: their first cell, and the covariances
  // before.
  local int2 suspect_cells[SUSPECTS];
  local double suspect_covariances[SUSPECTS * DIAGONALS];
  local int suspects;
  const Side a = SIDE(a), b = SIDE(b);
  const Strip strip = strips[get_group_id(0)];
  const int item = get_local_id(0);
  const int own = item * DIAGONALS;

  // Each diagonal's first cell, with neighbouring work-items on neighbouring samples.
  for (int k = item; k < WIDTH; k += ITEMS) {
    const long diagonal = (long)strip.diagonals.x + k;
    const int i = max((long)strip.rows.x, strip.columns.x - diagonal);
    stage.column_steps[k].x = diagonal < strip.diagonals.y
                                  ? covariance(a, i, b, i + diagonal, tolerance.window)
                                  : -INFINITY;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  Front front;
#pragma unroll
  for (int v = 0; v < DIAGONALS; ++v) front.covariances[v] = stage.column_steps[own + v].x;

  for (long top = strip.rows.x; top < strip.rows.y; top += HEIGHT) {
    const long left = top + strip.diagonals.x;
    const int2 origin = (int2)((int)top, (int)left);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0) suspects = 0;
    fill(&stage, top, left, a, b, strip, tolerance);

    const bool is_inside =
        left + own < strip.columns.y && left + own + DIAGONALS + HEIGHT > strip.columns.x;
    const int height = is_inside ? min((long)HEIGHT, strip.rows.y - top) : 0;
#pragma unroll
    for (int v = 0; v < DIAGONALS - 1; ++v) take_column(&front, v, &stage, own + v);
#pragma unroll 1
    for (int block = 0; block * DIAGONALS < height; ++block) {
      double before[DIAGONALS];
#pragma unroll
      for (int v = 0; v < DIAGONALS; ++v) before[v] = front.covariances[v];
      if (!sweep(&front, &stage, item, block)) continue;
      const int2 first = (int2)(block, item + block) * DIAGONALS;
      const int place = atomic_inc(&suspects);
      if (place < SUSPECTS) {
        suspect_cells[place] = first;
#pragma unroll
        for (int v = 0; v < DIAGONALS; ++v) suspect_covariances[place * DIAGONALS + v] = before[v];
        continue;
      }
      // The list is full. Shifting the covariances, unlike indexing them, keeps them in registers.
#pragma unroll 1
      for (int v = 0; v < DIAGONALS; ++v) {
        settle(before[0], first + (int2)(0, v), &stage, origin, a, b, tolerance);
#pragma unroll
        for (int k = 1; k < DIAGONALS; ++k) before[k - 1] = before[k];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = item; k < min(suspects, SUSPECTS) * DIAGONALS; k += ITEMS) {
      settle(suspect_covariances[k], suspect_cells[k / DIAGONALS] + (int2)(0, k % DIAGONALS),
             &stage, origin, a, b, tolerance);
    }
  }
}
