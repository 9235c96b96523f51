// Computes every cell of some strips of the distance matrix, by the recurrence of
// lib/core/mp/recurrence.hpp. It follows shortlist.cl for float32, or nearest.cl for float64.
//
// A work-group of ITEMS takes a strip. Each work-item follows DIAGONALS neighbouring diagonals, an
// odd number so that work-items read different banks, and slides their columns through its
// registers, a block of DIAGONALS rows at a time. A stage in local memory holds BLOCKS of them.
//
// A cell costs three operations: two for its covariance, and one for a single test. That
// is against the least threshold of its block's rows and columns, which differ little. The few
// blocks that pass are listed, and the whole group goes over them again at the end of the stage.

#define WIDTH (ITEMS * DIAGONALS)
#define HEIGHT (BLOCKS * DIAGONALS)
#define SUSPECTS (ITEMS / 2)

typedef struct {
  int2 rows, columns, diagonals;
  // This bounds the error of a covariance.
  float margin, padding;
} Strip;

typedef struct {
  real2 step;
  // 0 and infinity for a window that can be nobody's neighbour.
  real inverse_norm, norm;
  // The least correlation that is worth a look.
  real threshold;
} Window;

// A diagonal keeps its first covariance until it enters `inside`.
Window load(Side side, long window, int2 inside, Constants constants) {
  // Loading from the nearest window needs no branch, so the loads of many windows overlap.
  const int nearest = clamp(window, (long)inside.x, (long)inside.y - 1);
  const real2 step = step_of(side, nearest);
  const real inverse_norm = side.inverse_norms[nearest];
  const real norm = side.norms[nearest];
  const real threshold = threshold_of(side, nearest, constants);

  const bool counts = window == nearest && inverse_norm > 0;
  return (Window){window == nearest && window > inside.x ? step : 0, counts ? inverse_norm : 0,
                  counts ? norm : INFINITY, counts ? threshold : INFINITY};
}

real advance(real covariance, real2 row_step, real2 column_step) {
  return fma(row_step.y, column_step.x, fma(row_step.x, column_step.y, covariance));
}

typedef struct {
  real2 row_steps[HEIGHT], column_steps[WIDTH + HEIGHT];
  real row_norms[HEIGHT], row_inverse_norms[HEIGHT], row_thresholds[HEIGHT];
  real column_inverse_norms[WIDTH + HEIGHT], column_thresholds[WIDTH + HEIGHT];
  // The high bits of the least among each DIAGONALS thresholds.
  int least_row_thresholds[BLOCKS], least_column_thresholds[ITEMS + BLOCKS];
} Stage;

// The slow path: goes over a block's part of one diagonal again, from the cell `first` of the
// stage, which is cell `origin + first` of the matrix.
void settle(real covariance, int2 first, local const Stage* stage, int2 origin, Side a, Side b,
            float margin, Constants constants, global int* budget) {
#pragma unroll 1
  for (int row = first.x, column = first.y; row < first.x + DIAGONALS; ++row, ++column) {
    covariance = advance(covariance, stage->row_steps[row], stage->column_steps[column]);
    const real row_factor = stage->row_inverse_norms[row];
    const real column_factor = stage->column_inverse_norms[column];
    const real correlation = covariance * column_factor * row_factor;
    const bool row_hit = correlation >= stage->row_thresholds[row] && column_factor > 0;
    const bool column_hit = correlation >= stage->column_thresholds[column] && row_factor > 0;
    if (!row_hit && !column_hit) continue;
    offer_cell(a, origin.x + row, row_hit, b, origin.y + column, column_hit, correlation,
               margin * column_factor * row_factor, constants, budget);
  }
}

// Rounds a threshold down from its high bits. Those of negative ones are in the wrong order, so any
// cell may reach them.
real coarse_threshold(int bits) {
  return bits < 0 ? -INFINITY : from_high_bits(bits);
}

int least_of(local const real* thresholds) {
  int least = INT_MAX;
#pragma unroll
  for (int v = 0; v < DIAGONALS; ++v) least = min(least, high_bits(thresholds[v]));
  return least;
}

// Called by the whole group, for the stage that begins at this cell.
void fill(local Stage* stage, long top, long left, Side a, Side b, Strip strip,
          Constants constants) {
  const int item = get_local_id(0);
  for (int k = item; k < HEIGHT; k += ITEMS) {
    const Window row = load(a, top + k, strip.rows, constants);
    stage->row_steps[k] = row.step;
    stage->row_norms[k] = row.norm;
    stage->row_inverse_norms[k] = row.inverse_norm;
    stage->row_thresholds[k] = row.threshold;
  }
#pragma unroll 4
  for (int k = item; k < WIDTH + HEIGHT; k += ITEMS) {
    const Window column = load(b, left + k, strip.columns, constants);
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
  real covariances[DIAGONALS];
  real2 steps[DIAGONALS];
  real inverse_norms[DIAGONALS];
} Front;

void take_column(Front* front, int slot, local const Stage* stage, int column) {
  front->steps[slot] = stage->column_steps[column];
  front->inverse_norms[slot] = stage->column_inverse_norms[column];
}

// The fast path. Returns whether a cell of the block may have reached a threshold.
bool sweep(Front* front, local const Stage* stage, int item, int block) {
  local const int* column_thresholds = &stage->least_column_thresholds[item + block];
  const real threshold = coarse_threshold(
      min(stage->least_row_thresholds[block], min(column_thresholds[0], column_thresholds[1])));
  // A cell that misses has its sign set, and one instruction joins the signs of two.
  int misses = -1;
#pragma unroll
  for (int r = 0; r < DIAGONALS; ++r) {
    const int row = block * DIAGONALS + r;
    take_column(front, (r + DIAGONALS - 1) % DIAGONALS, stage,
                item * DIAGONALS + row + DIAGONALS - 1);
    const real2 row_step = stage->row_steps[row];
    const real least = threshold * stage->row_norms[row];
#pragma unroll
    for (int v = 0; v < DIAGONALS; ++v) {
      const int slot = (r + v) % DIAGONALS;
      front->covariances[v] = advance(front->covariances[v], row_step, front->steps[slot]);
      misses &= high_bits(fma(front->covariances[v], front->inverse_norms[slot], -least));
    }
  }
  return misses >= 0;
}

// A work-group stops once its strip's budget is gone.
kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void join(global const Strip* strips,
                                                                    global int* budgets,
                                                                    Constants constants,
                                                                    SIDE_PARAMETERS(a),
                                                                    SIDE_PARAMETERS(b)) {
  local Stage stage;
  // Blocks in which a cell may have reached a threshold: their first cell, and the covariances
  // before.
  local int2 suspect_cells[SUSPECTS];
  local real suspect_covariances[SUSPECTS * DIAGONALS];
  local int suspects, allowed;
  const Side a = SIDE(a), b = SIDE(b);
  const Strip strip = strips[get_group_id(0)];
  global int* budget = budgets + get_group_id(0);
  const int item = get_local_id(0);
  const int own = item * DIAGONALS;

  // Each diagonal's first cell, with neighbouring work-items on neighbouring samples.
  for (int k = item; k < WIDTH; k += ITEMS) {
    const long diagonal = (long)strip.diagonals.x + k;
    const int i = max((long)strip.rows.x, strip.columns.x - diagonal);
    stage.column_steps[k].x =
        diagonal < strip.diagonals.y
            ? covariance(a, i, b, i + diagonal, constants.window) + strip.margin
            : OUTSIDE;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  Front front;
#pragma unroll
  for (int v = 0; v < DIAGONALS; ++v) front.covariances[v] = stage.column_steps[own + v].x;

  for (long top = strip.rows.x; top < strip.rows.y; top += HEIGHT) {
    const long left = top + strip.diagonals.x;
    const int2 origin = (int2)((int)top, (int)left);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0) {
      suspects = 0;
      allowed = atomic_or(budget, 0);
    }
    fill(&stage, top, left, a, b, strip, constants);
    if (allowed < 0) break;

    const bool is_inside = own < strip.diagonals.y - strip.diagonals.x &&
                           left + own < strip.columns.y &&
                           left + own + DIAGONALS + HEIGHT > strip.columns.x;
    const int height = is_inside ? min((long)HEIGHT, strip.rows.y - top) : 0;
#pragma unroll
    for (int v = 0; v < DIAGONALS - 1; ++v) take_column(&front, v, &stage, own + v);
#pragma unroll 1
    for (int block = 0; block * DIAGONALS < height; ++block) {
      real before[DIAGONALS];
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
        settle(before[0], first + (int2)(0, v), &stage, origin, a, b, strip.margin, constants,
               budget);
#pragma unroll
        for (int k = 1; k < DIAGONALS; ++k) before[k - 1] = before[k];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = item; k < min(suspects, SUSPECTS) * DIAGONALS; k += ITEMS) {
      settle(suspect_covariances[k], suspect_cells[k / DIAGONALS] + (int2)(0, k % DIAGONALS),
             &stage, origin, a, b, strip.margin, constants, budget);
    }
  }
}
