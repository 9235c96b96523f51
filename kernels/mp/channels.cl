// Computes every cell of some strips for raw distances or several channels, by the recurrence of
// lib/core/mp/channels/channel.hpp. It follows keys.cl. A work-group takes a strip, and each
// work-item one of its diagonals.
//
// The host defines CHANNELS, INCLUDED, IS_RAW, POWER and IS_LARGEST_FIRST.

#define UNIT 0x1p-51
#define UNKNOWN 0x1p1000
#define SLACK 4e-7

#if CHANNELS <= 16
#define UNROLL _Pragma("unroll")
#else
#define UNROLL _Pragma("unroll 1")
#endif

typedef struct {
  int2 rows, columns, diagonals;
  float2 unused;
} Strip;

// These are the arrays of a Channel. A side holds them one after the other, channel by channel.
enum { SAMPLES, SQUARES, FIRST_STEPS, SECOND_STEPS, SCALES, WEIGHTS, MEANS, MEAN_ERRORS };

typedef struct {
  global const double* restrict arrays;
  long stride;
  // It is null if the side wants no neighbours.
  global ulong* keys;
} Side;

double term(Side side, int array, int channel, int window) {
  return side
      .arrays[((long)channel * (IS_RAW ? SCALES : MEAN_ERRORS + 1) + array) * side.stride + window];
}

// Returns what a difference is multiplied by to give the power of its magnitude.
double cofactor(double gap) {
  return POWER == 2 ? gap : copysign(pown(gap, POWER - 1), gap);
}

double root(double sum) {
  return POWER == 2 ? sqrt(sum) : rootn(sum, POWER);
}

double to_beat(Side side, int window, int level) {
  const ulong key = side.keys != 0 ? key_to_beat(side.keys, (long)window * CHANNELS + level) : 0;
  if (key == NO_NEIGHBOUR) return INFINITY;
  return IS_RAW ? as_double(key >> INDEX_BITS << (INDEX_BITS - 1)) * (1 - SLACK)
                : distance_of(key) - SLACK;
}

void offer(Side side, int window, int level, double distance, int partner) {
  if (!(distance < to_beat(side, window, level))) return;
  offer_key(side.keys, (long)window * CHANNELS + level,
            IS_RAW ? (as_ulong(distance) >> (INDEX_BITS - 1) << INDEX_BITS) | partner
                   : make_key(distance, partner));
}

// A sum has its value and its error. This moves it on to the cell, and returns a lower bound on the
// power of the distance there.
double advance(double2* sum, Side a, int i, Side b, int j, int c, double margin) {
  const double2 own = (double2)(term(a, FIRST_STEPS, c, i), term(a, SECOND_STEPS, c, i));
  const double2 other = (double2)(term(b, FIRST_STEPS, c, j), term(b, SECOND_STEPS, c, j));
  const double squares = term(a, SQUARES, c, i) + term(b, SQUARES, c, j);
#if IS_RAW
  const double2 gaps = own - other;
  const double both = fma(gaps.x, cofactor(gaps.x), sum->x);
  *sum = (double2)(fma(-gaps.y, cofactor(gaps.y), both), sum->y + both);
  return fmax(fma(-UNIT, sum->y, sum->x), squares);
#else
  *sum = (double2)(fma(own.y, other.x, fma(own.x, other.y, sum->x)),
                   fma(term(a, WEIGHTS, c, i), term(b, WEIGHTS, c, j), sum->y));
  const double scale = 2 * term(a, SCALES, c, i) * term(b, SCALES, c, j);
  return fmax(fma(-scale, fma(UNIT, sum->y, sum->x), squares - margin), 0);
#endif
}

// Returns the distance that a sum stands for, after restarting it if that is in doubt.
double settle(double2* sum, Side a, int i, Side b, int j, int c, int window, double margin) {
  const double squares = term(a, SQUARES, c, i) + term(b, SQUARES, c, j);
  if (isinf(squares)) return squares;
  double gaps = 0;
#if IS_RAW
  if (UNIT * sum->y <= 1e-9 * sum->x) return root(sum->x);
#pragma unroll 1
  for (int k = 0; k < window; ++k) {
    const double gap = term(a, SAMPLES, c, i + k) - term(b, SAMPLES, c, j + k);
    gaps = fma(gap, cofactor(gap), gaps);
  }
  *sum = (double2)(gaps, window * gaps);
#else
  const double2 scales = (double2)(term(a, SCALES, c, i), term(b, SCALES, c, j));
  const double scale = 2 * scales.x * scales.y;
  if (scale == 0) return sqrt(squares);
  const double value = squares - scale * sum->x;
  const double doubt = scale * (UNIT * sum->y) + margin;
  if (doubt * doubt <= 1e-14 * value) return sqrt(value);
  const double2 means = (double2)(term(a, MEANS, c, i), term(b, MEANS, c, j));
  const double2 errors = (double2)(term(a, MEAN_ERRORS, c, i), term(b, MEAN_ERRORS, c, j));
  double products = 0;
#pragma unroll 1
  for (int k = 0; k < window; ++k) {
    const double2 centred =
        ((double2)(term(a, SAMPLES, c, i + k), term(b, SAMPLES, c, j + k)) - means) - errors;
    const double2 values = centred * scales;
    products = fma(centred.x, centred.y, products);
    gaps = fma(values.x - values.y, values.x - values.y, gaps);
  }
  *sum = (double2)(products, window * (2.0 * window / scale));
#endif
  return root(gaps);
}

// Turns the distances in each channel into those of the levels.
void to_levels(double* distances) {
  UNROLL for (int round = INCLUDED; round < CHANNELS; ++round) {
    UNROLL for (int c = INCLUDED + round % 2; c + 1 < CHANNELS; c += 2) {
      const double x = distances[c], y = distances[c + 1];
      const bool swaps = IS_LARGEST_FIRST ? x < y : y < x;
      distances[c] = swaps ? y : x;
      distances[c + 1] = swaps ? x : y;
    }
  }
  double sum = 0;
  UNROLL for (int c = 0; c < CHANNELS; ++c) distances[c] = (sum += distances[c]) * (1.0 / (c + 1));
}

kernel void join(global const Strip* strips, int window, double margin,
                 global const double* restrict a_arrays, long a_stride, global ulong* a_keys,
                 global const double* restrict b_arrays, long b_stride, global ulong* b_keys) {
  const Side a = {a_arrays, a_stride, a_keys}, b = {b_arrays, b_stride, b_keys};
  const Strip strip = strips[get_group_id(0)];
  const long diagonal = (long)strip.diagonals.x + (long)get_local_id(0);
  if (diagonal >= strip.diagonals.y) return;
  double2 sums[CHANNELS];
  UNROLL for (int c = 0; c < CHANNELS; ++c) sums[c] = (double2)(0, UNKNOWN);

  // All work-items keep to one row, so that they read its terms together.
  const int end = min((long)strip.rows.y, strip.columns.y - diagonal);
  for (int i = strip.rows.x; i < end; ++i) {
    if (i + diagonal < strip.columns.x) continue;
    const int j = i + diagonal;
    double distances[CHANNELS];
    UNROLL for (int c = 0; c < CHANNELS; ++c) distances[c] =
        advance(&sums[c], a, i, b, j, c, margin);
    bool is_hit = false;
#if CHANNELS == 1
    const double threshold = fmax(fmax(to_beat(a, i, 0), to_beat(b, j, 0)), 0);
    is_hit = distances[0] < threshold * cofactor(threshold);
#else
    UNROLL for (int c = 0; c < CHANNELS; ++c) distances[c] = root(distances[c]);
    to_levels(distances);
    UNROLL for (int c = 0; c < CHANNELS; ++c) {
      is_hit |= distances[c] < fmax(to_beat(a, i, c), to_beat(b, j, c));
    }
#endif
    if (!is_hit) continue;
    UNROLL for (int c = 0; c < CHANNELS; ++c) {
      distances[c] = settle(&sums[c], a, i, b, j, c, window, margin);
    }
    to_levels(distances);
    UNROLL for (int c = 0; c < CHANNELS; ++c) {
      offer(a, i, c, distances[c], j);
      offer(b, j, c, distances[c], i);
    }
  }
}
