// Screens the windows of a block in float32, as lib/core/dtw/screen.hpp describes: `bound` lists
// those that the lower bounds leave, and `warp` those whose cost is within the limit. It follows
// centre.cl.
//
// The host defines CORNER, ROWS (of a strip), MAX_ROWS (the rows of terms past the last), and
// ROW_IS_LOCAL (whether the rows of a group of `warp` fit in local memory).

#define UNKNOWN_COST -1.0f
// A window with a smaller sum of squares is too quiet beside the rest of its segment.
#define LEAST_SQUARES 0x1p-60f

#if CHANNELS <= 8
#define EACH_CHANNEL(c) _Pragma("unroll") for (int c = 0; c < CHANNELS; ++c)
#else
#define EACH_CHANNEL(c) _Pragma("unroll 1") for (int c = 0; c < CHANNELS; ++c)
#endif

enum { SKIPPED, BY_CORNERS, BY_ENVELOPE, SURVIVORS, HITS, EXTREME };

typedef struct {
  float lower, upper, value;
  ushort position, channel;
} __attribute__((aligned(16))) Term;

// A window's value k is values[place + k] * gain + shift, in the first channel.
typedef struct {
  int start, place, query;
  // A lower bound on the rows after the first corner.
  float rest;
  float gains[CHANNELS], shifts[CHANNELS];
} Window;

typedef struct {
  int start, query;
  float cost;
} Hit;

float value_of(__global const float* restrict values, const Window* window, Query query,
               int position, int c) {
  return fma(values[c * query.stride + window->place + position], window->gains[c],
             window->shifts[c]);
}

// Each query has so many terms, and so many ranked ones.
int terms_per_query(Query query) {
  return (query.size + MAX_ROWS) * CHANNELS;
}

float excess(float value, Term term) {
  return value - fmin(fmax(value, term.lower), term.upper);
}

// The least cost of a path from a corner of the matrix out of the square there.
float corner_cost(__global const float* restrict values, const Window* window, Query query,
                  __global const Term* restrict terms, int corner, int step) {
  float costs[CORNER];
  float least = INFINITY;
#pragma unroll
  for (int i = 0; i < CORNER; ++i) {
    float diagonal = i == 0 ? 0 : INFINITY;
    float left = INFINITY;
#pragma unroll
    for (int j = 0; j < CORNER; ++j) {
      const float above = i == 0 ? INFINITY : costs[j];
      left = fmin(fmin(diagonal, above), left);
      EACH_CHANNEL(c) {
        const float gap = value_of(values, window, query, corner + i * step, c) -
                          terms[(corner + j * step) * CHANNELS + c].value;
        left = fma(gap, gap, left);
      }
      costs[j] = left;
      diagonal = above;
      if (i == CORNER - 1 || j == CORNER - 1) least = fmin(least, left);
    }
  }
  return least;
}

// The moments of some values are their sum and that of their squares, in two floats each.
float4 moments_of(__global const float* restrict values, __global const float* restrict remainders,
                  int place) {
  const float2 value = (float2)(values[place], remainders[place]);
  return (float4)(value, product_of(value, value));
}

float4 merged(float4 a, float4 b) {
  return (float4)(sum_of(a.xy, b.xy), sum_of(a.zw, b.zw));
}

// Each window's moments are of its own values alone: those before the part that the group's windows
// have in common, that part, and those after it.
float4 sum_window(__global const float* restrict values, __global const float* restrict remainders,
                  int windows, int size, __local float4 (*parts)[ITEMS]) {
  const int item = get_local_id(0);
  float4 before = item < windows ? moments_of(values, remainders, item) : 0;
  float4 after = item > 0 && item < windows ? moments_of(values, remainders, size - 1 + item) : 0;
  float4 common = 0;
  for (int i = windows + item; i < size; i += ITEMS)
    common = merged(common, moments_of(values, remainders, i));
  for (int step = 1; step < ITEMS; step *= 2) {
    parts[0][item] = before;
    parts[1][item] = common;
    parts[2][item] = after;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item + step < ITEMS) before = merged(before, parts[0][item + step]);
    common = merged(common, parts[1][item ^ step]);
    if (item >= step) after = merged(after, parts[2][item - step]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return merged(merged(before, common), after);
}

// Returns the largest step between a window's samples, as a multiple of the tolerance of a flat
// one, or anything above 1 if it is. The sum of squares tells that nearly always, without a look at
// them.
float largest_step(__global const ulong* restrict samples, Query query, Channel channel,
                   float squares, int exponent) {
  const Difference tolerance = difference_of(channel.flat_tolerance, 0);
  const float reach = ldexp(tolerance.parts.x, tolerance.exponent + exponent) * query.size;
  if (tolerance.parts.x == 0 || squares > 5 * reach * reach * query.size + LEAST_SQUARES)
    return INFINITY;
  float largest = 0;
  for (int i = 1; i < query.size && largest <= 2; ++i) {
    const Difference step = difference_of(samples[i * CHANNELS], samples[(i - 1) * CHANNELS]);
    largest = fmax(
        largest, ldexp(fabs(step.parts.x) / tolerance.parts.x, step.exponent - tolerance.exponent));
  }
  return largest;
}

// Sets the gain and the shift, which stay 0 for a flat window. Returns whether float32 can tell
// them.
bool normalise(Window* window, int c, __global const ulong* restrict samples, Query query,
               Channel channel, float4 moments, int exponent) {
  if (moments.z == 0) return true;
  const float step =
      largest_step(samples + window->start * CHANNELS + c, query, channel, moments.z, exponent);
  if (step < 0.999f) return true;
  if (step < 1.001f || moments.z < LEAST_SQUARES) return false;
  const float inverse = rsqrt(
      sum_of(product_of(moments.zw, (float2)(query.size, 0)), -product_of(moments.xy, moments.xy))
          .x);
  window->gains[c] = query.size * inverse;
  window->shifts[c] = -moments.x * inverse;
  return true;
}

// Returns the stage at which the window leaves, or SURVIVORS.
int bound_window(__global const float* restrict values, Window* window, Query query,
                 __global const Term* restrict terms, __global const Term* restrict ranked_terms,
                 float limit) {
  float head = 0;
  float sum = 0;
  if (query.corner > 0) {
    head = corner_cost(values, window, query, terms, 0, 1);
    sum = head + corner_cost(values, window, query, terms, query.size - 1, -1);
  }
  if (sum > limit) return BY_CORNERS;
  const int count = (query.size - 2 * query.corner) * CHANNELS;
  for (int first = 0; first < count; first += 8) {
#pragma unroll
    for (int i = first; i < first + 8; ++i) {
      const Term term = ranked_terms[i];
      const float gap = excess(
          value_of(values, window, query, term.position, CHANNELS > 1 ? term.channel : 0), term);
      sum = fma(gap, gap, sum);
    }
    if (sum > limit) return BY_ENVELOPE;
  }
  window->rest = sum - head;
  return SURVIVORS;
}

// A group takes min(ITEMS, query.size) of the windows from `begin` to `end`, all of one segment. It
// normalises them once for all queries. What finds no room in a list is only counted.
__kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void bound(
    __global const ulong* restrict samples, int begin, int end, Query query,
    __global const Channel* restrict channels, __global const float* restrict values,
    __global const float* restrict remainders, __global const int* restrict exponents,
    __global const Term* restrict terms, __global const Term* restrict ranked_terms, float limit,
    __global int* counts, __global Window* survivors, __global Hit* hits) {
  __local float4 parts[3][ITEMS];
  __local int own_counts[SURVIVORS];
  const int item = get_local_id(0);
  const int per_group = min(ITEMS, query.size);
  const int first = begin + get_group_id(0) * per_group;
  const int windows = min(per_group, end - first);
  if (item < SURVIVORS) own_counts[item] = 0;
  const int segment = (first - begin) / query.segment_windows;
  const int origin = first - begin + segment * (query.size - 1);

  Window window = {first + item, origin + item};
  bool is_missing = false;
  bool is_extreme = false;
#pragma unroll 1
  for (int c = 0; c < CHANNELS; ++c) {
    const int place = c * query.stride + origin;
    const float4 moments =
        sum_window(values + place, remainders + place, windows, query.size, parts);
    window.gains[c] = query.is_raw;
    is_missing |= isnan(moments.z);
    if (item < windows && !is_missing && !query.is_raw) {
      is_extreme |= !normalise(&window, c, samples, query, channels[c], moments,
                               exponents[segment * CHANNELS + c]);
    }
  }

  int by_corners = 0;
  int by_envelope = 0;
  for (; item < windows && !is_missing && window.query < query.count; ++window.query) {
    const int own = window.query * terms_per_query(query);
    const int stage =
        is_extreme ? EXTREME
                   : bound_window(values, &window, query, terms + own, ranked_terms + own, limit);
    by_corners += stage == BY_CORNERS;
    by_envelope += stage == BY_ENVELOPE;
    // Neighbours come here together, and so stay together. They read the same samples and fare
    // alike.
    if (stage == SURVIVORS) {
      const int place = atomic_inc(&counts[SURVIVORS]);
      if (place < query.room) survivors[place] = window;
    } else if (stage == EXTREME) {
      atomic_inc(&counts[EXTREME]);
      const int place = atomic_inc(&counts[HITS]);
      if (place < query.room) hits[place] = (Hit){window.start, window.query, UNKNOWN_COST};
    }
  }
  if (item < windows && is_missing) atomic_add(&own_counts[SKIPPED], query.count);
  if (by_corners > 0) atomic_add(&own_counts[BY_CORNERS], by_corners);
  if (by_envelope > 0) atomic_add(&own_counts[BY_ENVELOPE], by_envelope);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < SURVIVORS && own_counts[item] > 0) atomic_add(&counts[item], own_counts[item]);
}

#if ROW_IS_LOCAL
#define ROW __local
#else
#define ROW __global
#endif

// A few rows that move across the matrix together, in registers.
typedef struct {
  float values[CHANNELS][ROWS];
  // These hold the last column: of the strip's rows, and of the row above them.
  float costs[ROWS];
  float corner;
} Strip;

// Moves on to the next column, whose terms these are, and returns the cost in its last row. The
// strip's rows from `begin` to `end` are in the band there.
float advance(Strip* strip, __global const Term* restrict terms, float above, int begin, int end) {
  float diagonal = strip->corner;
  strip->corner = above;
#pragma unroll
  for (int row = 0; row < ROWS; ++row) {
    const float left = strip->costs[row];
    above = fmin(fmin(diagonal, left), above);
    EACH_CHANNEL(c) {
      const float gap = strip->values[c][row] - terms[c].value;
      above = fma(gap, gap, above);
    }
    strip->costs[row] = above = row < begin || row >= end ? INFINITY : above;
    diagonal = left;
  }
  return above;
}

// The window's cost if that is within the limit, and else something above it. Only the columns of
// a row from which the limit can still be kept are carried on to the next. They lie in a ring, in
// every `stride`th element of `row`.
float warp_window(__global const float* restrict values, Window window, Query query,
                  __global const Term* restrict terms, float limit, ROW float* row, int ring,
                  int stride) {
#define CELL(column) row[((column) & (ring - 1)) * stride]
  CELL(-1) = 0;
  int live_begin = -1;
  int live_end = 0;
  for (int top = 0;; top += ROWS) {
    Strip strip;
#pragma unroll
    for (int i = 0; i < ROWS; ++i) {
      strip.costs[i] = INFINITY;
      EACH_CHANNEL(c) {
        strip.values[c][i] = value_of(values, &window, query, min(top + i, query.size - 1), c);
        const float gap = excess(strip.values[c][i], terms[(top + i) * CHANNELS + c]);
        window.rest = fma(-gap, gap, window.rest);
      }
    }
    const int bottom = top + ROWS - 1;
    const float allowed = bottom < query.size - max(query.corner, 1) ? limit - window.rest : limit;

    const int first = max(max(live_begin, top - query.band), 0);
    strip.corner = first > live_begin ? CELL(first - 1) : INFINITY;
    int column = first;
    for (; column < min(bottom - query.band, live_end); ++column)
      CELL(column) = advance(&strip, terms + column * CHANNELS, CELL(column), 0,
                             column + query.band - top + 1);
    for (; column < live_end; ++column)
      CELL(column) = advance(&strip, terms + column * CHANNELS, CELL(column), 0, ROWS);
    for (const int end = min(bottom + query.band + 1, query.size); column < end;) {
      CELL(column) = advance(&strip, terms + column * CHANNELS, INFINITY, column - query.band - top,
                             column + query.band - top + 1);
      ++column;
      float least = INFINITY;
#pragma unroll
      for (int i = 0; i < ROWS; ++i) least = fmin(least, strip.costs[i]);
      if (least > allowed) break;
    }

    if (bottom >= query.size - 1) {
      float cost = INFINITY;
#pragma unroll
      for (int i = 0; i < ROWS; ++i)
        cost = column == query.size && top + i == query.size - 1 ? strip.costs[i] : cost;
      return cost;
    }
    live_begin = first;
    live_end = column;
    while (live_begin < live_end && CELL(live_begin) > allowed) ++live_begin;
    if (live_begin == live_end) return INFINITY;
    while (CELL(live_end - 1) > allowed) --live_end;
  }
}

// Each work-item takes every so many of the survivors. `rows` has `ring` elements for each.
__kernel void warp(__global const float* restrict values, Query query,
                   __global const Term* restrict terms, float limit, __global int* counts,
                   __global const Window* restrict survivors, __global Hit* hits, ROW float* rows,
                   int ring) {
  const int stride = get_local_size(0);
  ROW float* row = rows + (ROW_IS_LOCAL ? 0 : get_group_id(0) * stride * ring) + get_local_id(0);
  if (counts[SURVIVORS] + counts[EXTREME] > query.room) return;
  for (int i = get_global_id(0); i < counts[SURVIVORS]; i += get_global_size(0)) {
    const Window window = survivors[i];
    const float cost =
        warp_window(values, window, query, terms + window.query * terms_per_query(query), limit,
                    row, ring, stride);
    if (cost <= limit) hits[atomic_inc(&counts[HITS])] = (Hit){window.start, window.query, cost};
  }
}
