// Fills a tile with the cells of the recurrence matrix, in the layout of DeviceTile and with the
// arithmetic of Comparison.
//
// PRECISION         32 or 64
// SQUARES, SUMS     the metric: whether terms are squares or magnitudes, and added or maximised
// ROWS, WORDS       how many rows, and how many words of each, a work-item fills
// DIMENSION, DELAY, PLANES, BY_COLUMN  optional; with them the loops unroll

#pragma OPENCL FP_CONTRACT OFF

#if PRECISION == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
#define SIGN_BIT(x) ((uint)(as_ulong(x) >> 63))
#else
typedef float real;
#define SIGN_BIT(x) (as_uint(x) >> 31)
#endif

#ifdef DIMENSION
#define UNROLL _Pragma("unroll")
#else
#define UNROLL
#define DIMENSION dimension
#define DELAY delay
#define PLANES planes
#define BY_COLUMN by_column
#endif

enum Effect { SETS, MUST_PASS, MUST_FAIL };

real term(real a, real b) {
  const real difference = a - b;
  return SQUARES ? difference * difference : fabs(difference);
}

real fold(real distance, real term) {
  return SUMS ? distance + term : fmax(distance, term);
}

// A work-item's rows lie one delay apart. Cell (i + delay, j + delay) then has all but one of its
// terms in common with cell (i, j), and in the unrolled code the compiler computes each only once.
kernel void compare(global const real* restrict samples, int dimension, int delay, int planes,
                    long plane_size, long first_of_columns, real threshold, int by_column,
                    global const real* restrict thresholds, int effect, long first_row,
                    long first_column, int rows, int columns, global uint* restrict words,
                    int pitch) {
  const int item = get_global_id(0);
  const int row = ROWS == 1 ? item : item / DELAY * (ROWS * DELAY) + item % DELAY;
  if (row >= rows) return;
  global const real* own = samples + first_row + row;

  const int first_word = get_global_id(1) * WORDS;
  const int end_word = min(first_word + WORDS, (columns + 31) / 32);
#pragma unroll 1
  for (int word = first_word; word < end_word; ++word) {
    global const real* others = samples + first_of_columns + first_column + word * 32;
    uint cells[ROWS] = {0};
    UNROLL for (int bit = 0; bit < 32; ++bit) {
      if (BY_COLUMN) threshold = thresholds[first_column + word * 32 + bit];
      UNROLL for (int r = 0; r < ROWS; ++r) {
        real distance = term(own[r * DELAY], others[bit]);
        UNROLL for (int k = 1; k < DIMENSION; ++k) {
          distance = fold(distance, term(own[(r + k) * DELAY], (others + bit)[k * DELAY]));
        }
        UNROLL for (int plane = 1; plane < PLANES; ++plane) {
          UNROLL for (int k = 0; k < DIMENSION; ++k) {
            distance = fold(distance, term((own + plane * plane_size)[(r + k) * DELAY],
                                           (others + plane * plane_size + bit)[k * DELAY]));
          }
        }
        // Shifting in the sign of a difference takes fewer instructions than a comparison.
        cells[r] = (cells[r] << 1) | SIGN_BIT(distance - threshold);
      }
    }
    UNROLL for (int r = 0; r < ROWS; ++r) {
      if (row + r * DELAY >= rows) continue;
      global uint* target = words + (word + 1) * pitch + row + r * DELAY;
      const uint found = cells[r];
      *target = effect == SETS ? found : *target & (effect == MUST_PASS ? found : ~found);
    }
  }
}
