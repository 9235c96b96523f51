// Goes down columns of the matrix, and skips the rows that are far from all of them. It follows
// candidates.cl and a visitor, which defines these:
//
// Visitor, VISITOR_PARAMETERS, VISITOR   its private state, and the arguments from which that
// begins Shared                                 its local memory begin(), visit(), end() the first
// returns the rough distance from which no row matters
//
// A work-group's columns are close together in phase space. A row's distance from their bounding
// box has the same operations as its rough distance from any of them, on gaps that are no larger.
// Rounding keeps that order, so this bound needs no margin.

#define ROWS_PER_ITEM 16
#define ROW_WORDS (ROWS_PER_ITEM * ITEMS / 32)

// Turns the bits of a float into an integer with the same order, and back.
int ordered(int bits) {
  return bits < 0 ? bits ^ INT_MAX : bits;
}

void visit_stage(Visitor* visitor, local Shared* shared, const Column* column,
                 local Candidates* candidates, int count) {
  const Criterion a = column->criteria[0];
  for (int k = get_local_id(0); k < (1 + PREVIOUS) * STAGE; k += ITEMS) {
    const int lag = k / STAGE, place = k % STAGE;
    const int row = place < count ? candidates->rows[place] - lag : -1;
    local float* vector = (local float*)candidates->vectors[lag][place];
#pragma unroll
    for (int t = 0; t < 4 * QUADS; ++t)
      vector[t] = row >= 0 && t < TERMS ? a.rough[row + offset_of(a, t)] : INFINITY;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  visit(visitor, shared, column, candidates, count);
  barrier(CLK_LOCAL_MEM_FENCE);
}

// It takes every `stride`-th row of the slice. `computed` counts the cells.
kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void sweep(
    global const int* order, int2 places, int2 rows, int2 slice, int stride, int prunes,
    global ulong* computed, CRITERION_PARAMETERS(a), CRITERION_PARAMETERS(b),
    CRITERION_PARAMETERS(c), CRITERION_PARAMETERS(d), VISITOR_PARAMETERS) {
  local Shared shared;
  local Candidates candidates;
  // It has the least of each component, the greatest, and the greatest reach.
  local int box[2 * TERMS + 1];
  // These have a bit for each row of a chunk that is a candidate, and their number for each ITEMS.
  local uint row_words[ROW_WORDS];
  local int row_counts[ROWS_PER_ITEM];

  const int item = get_local_id(0);
  a_layout.dimension = DIMENSION;
  a_layout.planes = PLANES;
  const Criterion given[4] = {CRITERION(a), CRITERION(b), CRITERION(c), CRITERION(d)};
  const Criterion a = given[0];
  Column column;
#pragma unroll
  for (int k = 0; k < CRITERIA; ++k) column.criteria[k] = given[k];
  column.exists = get_global_id(0) < places.y - places.x;
  column.index = order[column.exists ? places.x + get_global_id(0) : places.x];
  column.rows = rows;
  column.is_first_slice = slice.x == rows.x;
  column.is_last_slice = slice.y == rows.y;
#pragma unroll
  for (int lag = 0; lag <= PREVIOUS; ++lag) {
#pragma unroll
    for (int t = 0; t < TERMS; ++t)
      column.vectors[lag][t] =
          a.rough[a.layout.first_column + max(column.index - lag, 0) + offset_of(a, t)];
  }

  for (int k = item; k <= 2 * TERMS; k += ITEMS)
    box[k] = k < 2 * TERMS ? ordered(as_int(k < TERMS ? FLT_MAX : -FLT_MAX)) : 0;
  if (item < ROW_WORDS) row_words[item] = 0;
  if (item < ROWS_PER_ITEM) row_counts[item] = 0;
  Visitor visitor = VISITOR;
  const float own_reach = begin(&visitor, &shared, &column);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (own_reach > 0) {
#pragma unroll
    for (int t = 0; t < TERMS; ++t) {
      atomic_min(&box[t], ordered(as_int(column.vectors[0][t])));
      atomic_max(&box[TERMS + t], ordered(as_int(column.vectors[0][t])));
    }
    atomic_max(&box[2 * TERMS], as_int(own_reach));
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const float reach = as_float(box[2 * TERMS]);
  const uint count = reach > 0 ? (slice.y - slice.x + stride - 1) / stride : 0;

  int staged = 0;
  ulong visited = 0;
  for (uint chunk = 0; chunk < count; chunk += ROWS_PER_ITEM * ITEMS) {
    float least[TERMS], most[TERMS];
#pragma unroll
    for (int t = 0; t < TERMS; ++t) {
      least[t] = as_float(ordered(box[t]));
      most[t] = as_float(ordered(box[TERMS + t]));
    }
    uint near = 0;
#pragma unroll UNROLLED
    for (int r = 0; r < ROWS_PER_ITEM; ++r) {
      const uint number = chunk + r * ITEMS + item;
      global const float* vector = a.rough + slice.x + min(number, count - 1) * stride;
      float distance = 0;
#pragma unroll
      for (int t = 0; t < TERMS; ++t) {
        const float x = vector[offset_of(a, t)];
        distance = rough_step(distance, x - fmin(fmax(x, least[t]), most[t]));
      }
      if (number < count && (distance < reach || !prunes)) near |= FIRST_BIT >> r;
    }
    while (near != 0) {
      const int r = take_first(&near);
      atomic_or(&row_words[(r * ITEMS + item) / 32], FIRST_BIT >> item % 32);
      atomic_inc(&row_counts[r]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // Each of the first work-items lists the rows of one word, from the place that is its turn.
    uint word = item < ROW_WORDS ? row_words[item] : 0;
    int place = staged;
    if (word != 0) {
      for (int r = 0; r < item / (ITEMS / 32); ++r) place += row_counts[r];
      for (int k = item - item % (ITEMS / 32); k < item; ++k) place += popcount(row_words[k]);
    }
#pragma unroll
    for (int r = 0; r < ROWS_PER_ITEM; ++r) staged += row_counts[r];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < ROW_WORDS) row_words[item] = 0;
    if (item < ROWS_PER_ITEM) row_counts[item] = 0;
    const int least_staged = count - chunk > ROWS_PER_ITEM * ITEMS ? STAGE : 1;
    for (;;) {
      while (word != 0 && place < STAGE)
        candidates.rows[place++] = slice.x + (chunk + 32 * item + take_first(&word)) * stride;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (staged < least_staged) break;
      const int taken = min(staged, STAGE);
      visit_stage(&visitor, &shared, &column, &candidates, taken);
      visited += taken;
      staged -= taken;
      place -= taken;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  end(&visitor, &shared, &column);
  if (item == 0)
    atom_add(computed, visited * min(ITEMS, places.y - places.x - (int)get_global_id(0)));
}
