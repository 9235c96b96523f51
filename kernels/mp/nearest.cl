// The float64 half of join.cl: it ranks cells by the recurrence, and offers them to keys.cl.
// lib/core/mp/keys.hpp has the tolerance.

typedef double real;
typedef double2 real2;

typedef struct {
  double trusted, error, slack, half_per_window;
  int window;
} Constants;

typedef struct {
  global const double *samples, *means, *mean_errors, *inverse_norms, *norms;
  global const double2* steps;
  // It is null if the side wants no neighbours.
  global ulong* keys;
} Side;

#define SIDE_PARAMETERS(s)                                                          \
  global const double *s##_samples, global const double *s##_means,                 \
      global const double *s##_mean_errors, global const double *s##_inverse_norms, \
      global const double *s##_norms, global const double2 *s##_steps, global ulong *s##_keys
#define SIDE(s) \
  {s##_samples, s##_means, s##_mean_errors, s##_inverse_norms, s##_norms, s##_steps, s##_keys}

// This covariance reaches no threshold.
#define OUTSIDE (-INFINITY)

// Positive numbers are ordered like their high 32 bits, and comparing those spares the float64
// units.
int high_bits(double x) {
  return (int)(as_long(x) >> 32);
}

double from_high_bits(uint bits) {
  return as_double((ulong)bits << 32);
}

double2 step_of(Side side, int window) {
  return side.steps[window];
}

// Returns the least correlation that is worth a look.
double threshold_of(Side side, int window, Constants constants) {
  const ulong key = side.keys != 0 ? key_to_beat(side.keys, window) : 0;
  const double to_beat = distance_of(key) - constants.slack;
  return to_beat > 0 ? 1 - constants.error - to_beat * to_beat * constants.half_per_window
                     : INFINITY;
}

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

void offer(global ulong* keys, int window, double distance, int partner) {
  offer_key(keys, window, make_key(distance, partner));
}

// Going to the samples uses up the budget. The tolerance leaves no need for a margin.
void offer_cell(Side a, int i, bool row_hit, Side b, int j, bool column_hit, double correlation,
                double margin, Constants constants, global int* budget) {
  const bool is_trusted = correlation <= constants.trusted;
  if (!is_trusted && atomic_dec(budget) <= 0) return;
  const double distance = is_trusted ? sqrt(2 * constants.window * (1 - correlation))
                                     : distance_from_samples(a, i, b, j, constants.window);
  if (row_hit) offer(a.keys, i, distance, j);
  if (column_hit) offer(b.keys, j, distance, i);
}
