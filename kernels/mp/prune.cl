// Rules out runs of cells by the lower bound of lib/core/mp/cores.hpp, and computes the others. It
// follows shortlist.cl.
//
// A work-group of ITEMS takes a tile, in which each work-item has four neighbouring columns. Their
// runs share one bit for each block of rows, since survivors come side by side and can then share
// their loads. `bound` writes these bits, and `follow` computes the runs.
//
// RUN, PARTS      as in CoreShape
// TILE_WORDS      a tile has up to 32 times as many blocks of rows
// FOLLOWED_WORDS  a work-group of `follow` takes this many of them

#define FEATURES 32
#define FIRST_BIT 0x80000000u
#define LISTED (4 * ITEMS)

// These are the constants of Cores.
typedef struct {
  float margin, bound_margin, sine_factor, min_squared_norm;
} Margins;

typedef struct {
  int2 listed_rows, columns, diagonals;
} Tile;

// The largest of these among the windows of a run make Cores::Limits, through limits_of().
float3 window_limits(Side side, int window, Margins margins) {
  const float gap = (bound_of(side, window) + margins.bound_margin) * margins.sine_factor;
  const float squared_norm = side.norms[window] * side.norms[window];
  return (float3)(gap, squared_norm, gap * squared_norm);
}

// Returns the gap, the ratio and the sine.
float3 limits_of(float3 largest, float squared_norm) {
  return (float3)(largest.x, largest.y / squared_norm, largest.z / squared_norm);
}

kernel void limit_rows(global const int* listed_rows, int count, global const float* squared_norms,
                       Margins margins, SIDE_PARAMETERS(a), global float4* limits) {
  if (get_global_id(0) >= count) return;
  const Side a = SIDE(a);
  const int block = listed_rows[get_global_id(0)];
  float3 largest = -INFINITY;
  for (int k = 0; k < RUN; ++k) largest = fmax(largest, window_limits(a, block * RUN + k, margins));
  limits[get_global_id(0)] = (float4)(limits_of(largest, squared_norms[block]), 0);
}

// Does what Cores does for a block, and returns the squared norm.
float measure_core(global const float* rises, global const float* scatters, int part_length,
                   float* features) {
  float mean = 0, sum = 0, rest = 0;
#pragma unroll
  for (int k = 0; k < PARTS; ++k) {
    features[k] = mean;
    sum += mean;
    mean += rises[k * part_length];
    rest += scatters[k * part_length];
  }
  float squares = rest;
#pragma unroll
  for (int k = 0; k < FEATURES; ++k) {
    features[k] = k < PARTS ? features[k] - sum / PARTS : 0;
    squares = fma(features[k], features[k], squares);
  }
  features[FEATURES - 1] = sqrt(rest);
  return squares;
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void bound(
    global const Tile* tiles, global const int* listed_rows, global const float4* row_features,
    global const float4* row_limits, global const uchar* pruned_columns, global const float* rises,
    global const float* scatters, int start, int part_length, Margins margins, SIDE_PARAMETERS(b),
    global uint* words) {
  local float4 staged[ITEMS][FEATURES / 4];
  local float4 staged_limits[ITEMS];
  const Side b = SIDE(b);
  const Tile tile = tiles[get_group_id(0)];
  const int item = get_local_id(0);
  const int first = tile.columns.x + 4 * item;
  const bool counts =
      first < tile.columns.y && pruned_columns[first / RUN] + pruned_columns[first / RUN + 1] > 0;

  float3 shared = -INFINITY;
  for (int k = 3; k < RUN; ++k) shared = fmax(shared, window_limits(b, first + k, margins));
  float features[4][FEATURES];
  float3 limits[4];
#pragma unroll
  for (int c = 0; c < 4; ++c) {
    const long at = (long)first + c + start;
    const float squared_norm =
        max(measure_core(rises + at, scatters + at, part_length, features[c]),
            margins.min_squared_norm);
#pragma unroll
    for (int k = 0; k < FEATURES; ++k) features[c][k] *= rsqrt(squared_norm);
    float3 largest = shared;
    for (int k = 0; k < 3; ++k)
      largest = fmax(largest, window_limits(b, first + (k < c ? RUN + k : k), margins));
    limits[c] = limits_of(largest, squared_norm);
  }

  words += get_group_id(0) * TILE_WORDS * ITEMS + item;
  for (int top = tile.listed_rows.x; top < tile.listed_rows.y; top += ITEMS) {
    const int last = tile.listed_rows.y - 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = item; k < ITEMS * FEATURES / 4; k += ITEMS) {
      const int row = k / (FEATURES / 4), quarter = k % (FEATURES / 4);
      staged[row][quarter] =
          row_features[(long)listed_rows[min(top + row, last)] * (FEATURES / 4) + quarter];
    }
    staged_limits[item] = row_limits[min(top + item, last)];
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int row = 0; row < ITEMS && top + row <= last; words += ITEMS) {
      uint misses = 0;
#pragma unroll 2
      for (int bit = 0; bit < 32; ++bit, ++row) {
        const float4 of_row = staged_limits[row];
        float best = 0;
#pragma unroll
        for (int c = 0; c < 4; ++c) {
          float cosine = margins.margin;
#pragma unroll
          for (int k = 0; k < FEATURES; k += 4) {
            const float4 own = staged[row][k / 4];
            if (k < PARTS) cosine = fma(own.x, features[c][k], cosine);
            if (k + 1 < PARTS) cosine = fma(own.y, features[c][k + 1], cosine);
            if (k + 2 < PARTS) cosine = fma(own.z, features[c][k + 2], cosine);
            if (k + 3 < PARTS || k + 4 == FEATURES) cosine = fma(own.w, features[c][k + 3], cosine);
          }
          cosine = fmax(cosine, 0.0f);
          const float limit = fmax(fmin(of_row.z, of_row.x * limits[c].y),
                                   fmin(limits[c].z, limits[c].x * of_row.y));
          best = fmax(best, fma(cosine, cosine, limit));
        }
        misses = (misses << 1) | (as_uint(best - 1) >> 31);
      }
      *words = counts ? ~misses : 0;
    }
  }
}

// Four work-items share four neighbouring runs, and each adds up a quarter of their products.
float4 partial_covariances(Side a, int i, Side b, int j, int quarter, int window) {
  global const float4* x = (global const float4*)(a.samples + i);
  global const float4* y = (global const float4*)(b.samples + j);
  const float x_mean = a.means[i];
  const float4 y_means = *(global const float4*)(b.means + j);
  float4 sums = 0;
#pragma unroll 4
  for (int k = quarter; 4 * k < window; k += 4) {
    const float4 own = select(x[k] - x_mean, (float4)0, 4 * k + (int4)(0, 1, 2, 3) >= window);
    const float8 others = (float8)(y[k], y[k + 1]);
    sums = fma((float4)own.x, others.s0123 - y_means, sums);
    sums = fma((float4)own.y, others.s1234 - y_means, sums);
    sums = fma((float4)own.z, others.s2345 - y_means, sums);
    sums = fma((float4)own.w, others.s3456 - y_means, sums);
  }
  return sums;
}

void follow_run(Side a, int i, Side b, int j, float covariance, float margin, int4 region,
                Constants constants, global int* budget) {
#pragma unroll 4
  for (int k = 0; k < RUN; ++k, ++i, ++j) {
    if (k > 0) covariance = fma(a.dg[i], b.df[j], fma(a.df[i], b.dg[j], covariance));
    const float scale = a.inverse_norms[i] * b.inverse_norms[j];
    if (1 - covariance * scale > max(bound_of(a, i), bound_of(b, j))) continue;
    if (scale == 0 || i < region.x || i >= region.y || j < region.z || j >= region.w) continue;
    offer_cell(a, i, true, b, j, true, covariance * scale, margin * scale, constants, budget);
  }
}

// The roundings are those of Cores, as three floats each. `region` has its rows and its columns.
kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void follow(
    global const Tile* tiles, global int* budgets, global const int* listed_rows,
    global const uint* words, global const float* row_roundings,
    global const float* column_roundings, int4 region, Constants constants, SIDE_PARAMETERS(a),
    SIDE_PARAMETERS(b), global uint* survivors) {
  local int2 listed[LISTED];
  local float partials[4 * ITEMS];
  local int offered;
  const Side a = SIDE(a), b = SIDE(b);
  const int number = get_group_id(0) / (TILE_WORDS / FOLLOWED_WORDS);
  const Tile tile = tiles[number];
  global int* budget = budgets + number;
  const int item = get_local_id(0), quarter = item % 4;
  const int column = tile.columns.x + 4 * item;
  const int rows = tile.listed_rows.y - tile.listed_rows.x;
  int next_word = get_group_id(0) % (TILE_WORDS / FOLLOWED_WORDS) * FOLLOWED_WORDS;
  const int end_word = min(next_word + FOLLOWED_WORDS, (rows + 31) / 32);
  words += number * TILE_WORDS * ITEMS + item;

  uint word = 0;
  for (bool is_full = true; is_full;) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0) offered = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (;;) {
      while (word == 0 && next_word < end_word) word = words[next_word++ * ITEMS];
      const int row = (next_word - 1) * 32 + clz(word);
      if (word == 0 || row >= rows) break;
      const int i = listed_rows[tile.listed_rows.x + row] * RUN;
      if (column - i + 4 > tile.diagonals.x && column - i < tile.diagonals.y) {
        const int place = atomic_inc(&offered);
        if (place >= LISTED) break;
        listed[place] = (int2)(i, column);
      }
      word ^= FIRST_BIT >> clz(word);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    is_full = offered > LISTED;
    const int count = min(offered, LISTED);
    if (item == 0 && count > 0) atomic_add(survivors, count);

    for (int first = 0; first < count; first += ITEMS / 4) {
      const int place = first + item / 4;
      const int i = listed[min(place, count - 1)].x, left = listed[min(place, count - 1)].y;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (place < count)
        vstore4(partial_covariances(a, i, b, left, quarter, constants.window), item, partials);
      barrier(CLK_LOCAL_MEM_FENCE);
      const int j = left + quarter;
      if (place < count && j - i >= tile.diagonals.x && j - i < tile.diagonals.y) {
        local const float* own = partials + 4 * (item - quarter) + quarter;
        const float margin =
            dot(vload3(i / RUN, row_roundings), vload3(left / RUN, column_roundings).xzy);
        follow_run(a, i, b, j, own[0] + own[4] + own[8] + own[12] + margin, margin, region,
                   constants, budget);
      }
    }
  }
}
