// Decides cells by a rough distance in float32, and by the exact one only where that is too near
// the threshold. It follows exact.cl. With PRECISION 32 the two are the same.

enum Effect { SETS, MUST_PASS, MUST_FAIL };

// This is DeviceCriterion::Layout.
typedef struct {
  long plane_size, first_column;
  int planes, dimension, delay, effect, by_column, exponent;
  float least_error, most_sure;
} Layout;

typedef struct {
  global const float* rough;
  global const Key *exact, *thresholds;
  // For each column: a cell passes if its rough distance is below the first, and fails unless it is
  // below the second.
  global float2* limits;
  Layout layout;
} Criterion;

#define CRITERION_PARAMETERS(c)                                        \
  global const float *restrict c##_rough, global const Key *c##_exact, \
      global const Key *c##_thresholds, global float2 *restrict c##_limits, Layout c##_layout
#define CRITERION(c) {c##_rough, c##_exact, c##_thresholds, c##_limits, c##_layout}

int terms_of(Criterion c) {
  return c.layout.planes * c.layout.dimension;
}

long offset_of(Criterion c, int term) {
  return term / c.layout.dimension * c.layout.plane_size +
         term % c.layout.dimension * c.layout.delay;
}

// Returns the rough distance with the term of one more component.
float rough_step(float distance, float gap) {
  if (!SQUARES) return SUMS ? distance + fabs(gap) : fmax(distance, fabs(gap));
  return PRECISION == 32 ? distance + gap * gap : fma(gap, gap, distance);
}

float rough_distance(Criterion c, int row, int column) {
  global const float *x = c.rough + row, *y = c.rough + c.layout.first_column + column;
  float distance = 0;
  for (int k = 0; k < terms_of(c); ++k)
    distance = rough_step(distance, x[offset_of(c, k)] - y[offset_of(c, k)]);
  return distance;
}

Key exact_distance(Criterion c, int row, int column) {
  global const Key *x = c.exact + row, *y = c.exact + c.layout.first_column + column;
  Key distance = 0;
#pragma unroll 1
  for (int plane = 0; plane < c.layout.planes;
       ++plane, x += c.layout.plane_size, y += c.layout.plane_size) {
    for (int k = 0; k < c.layout.dimension; ++k)
      distance = exact_step(distance, x[k * c.layout.delay], y[k * c.layout.delay]);
  }
  return distance;
}

bool passes_exactly(Criterion c, int row, int column) {
  return exact_distance(c, row, column) < c.thresholds[c.layout.by_column ? column : 0];
}

bool passes(Criterion c, int row, int column) {
  const float2 limits = c.limits[column];
  const float distance = rough_distance(c, row, column);
  return distance < limits.y && (distance < limits.x || passes_exactly(c, row, column));
}

// Returns the norm of a column's vector, which is infinite if it has a missing value.
float norm_of(Criterion c, int column) {
  float sum = 0;
  for (int k = 0; k < terms_of(c); ++k)
    sum = rough_step(sum, c.rough[c.layout.first_column + column + offset_of(c, k)]);
  return SQUARES ? sqrt(sum) : sum;
}

// Returns an exact distance in the units of the rough ones, rounded down.
float as_rough(Criterion c, Key distance) {
#if PRECISION == 32
  return as_float(distance);
#else
  const long bits =
      (long)(distance >> 29) + (long)((SQUARES + 1) * c.layout.exponent - 896) * 0x800000;
  return distance == 0 || bits < 0x800000 ? 0 : as_float((uint)min(bits, 0x7f000000L));
#endif
}

// Returns between which rough distances an exact one may be this.
//
// Let u be the unit roundoff of float32, y the column's vector, and x the row's at a distance D.
// Rounding moves them by at most u |y| and u (|y| + D), and so their distance by the sum of these.
// The differences, their m terms, the exact distance, as_rough() and the lines below round too,
// which costs less than (m + 16) u D. What underflows is within the least error. Samples beyond
// 2^50 have been moved there, which leaves them far from any vector whose norm is below 2^48.
float2 limits_of(Criterion c, float distance, float norm) {
  if (isinf(norm)) return 0;
  if (PRECISION == 32) return distance;
  const float radius = SQUARES ? sqrt(distance) : distance;
  const float error = 0x1.1p-24f * (2 * norm + (terms_of(c) + 17) * radius) + c.layout.least_error;
  const float sure = norm < 0x1p48f ? clamp(radius - error, 0.0f, c.layout.most_sure) : 0;
  const float doubtful = fmax(norm, radius + error) < 0x1p48f ? radius + error : INFINITY;
  const float2 limits = (float2)(sure, doubtful);
  return SQUARES ? limits * limits : limits;
}

kernel void set_limits(CRITERION_PARAMETERS(a), int columns) {
  const Criterion a = CRITERION(a);
  const int column = get_global_id(0);
  if (column >= columns) return;
  const Key threshold = a.thresholds[a.layout.by_column ? column : 0];
  a.limits[column] = limits_of(a, as_rough(a, threshold), norm_of(a, column));
}
