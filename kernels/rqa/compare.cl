// Fills a tile with the cells of the recurrence matrix, in the layout of DeviceTile. It follows
// comparison.cl.
//
// SCREENS           whether it begins with the rough distances
// ROWS, WORDS       how many rows, and how many words of each, a work-item fills
// DIMENSION, DELAY, PLANES, BY_COLUMN  optional; with them the loops unroll

#if PRECISION == 64 && !SCREENS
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
#define DIMENSION a.layout.dimension
#define DELAY a.layout.delay
#define PLANES a.layout.planes
#define BY_COLUMN a.layout.by_column
#endif

real term(real a, real b) {
  const real difference = a - b;
  return SQUARES ? difference * difference : fabs(difference);
}

real fold(real distance, real term) {
  return SUMS ? distance + term : fmax(distance, term);
}

// A work-item's rows lie one delay apart. Cell (i + delay, j + delay) then has all but one of its
// terms in common with cell (i, j), and in the unrolled code the compiler computes each only once.
kernel void compare(global const real* restrict samples, CRITERION_PARAMETERS(a), int first_row,
                    int first_column, int rows, int columns, global uint* restrict words,
                    int pitch) {
  const Criterion a = CRITERION(a);
  const int item = get_global_id(0);
  const int row = ROWS == 1 ? item : item / DELAY * (ROWS * DELAY) + item % DELAY;
  if (row >= rows) return;
  global const real* own = samples + first_row + row;
  global const real* thresholds = (global const real*)a.thresholds;
  real threshold = thresholds[0];

  const int first_word = get_global_id(1) * WORDS;
  const int end_word = min(first_word + WORDS, (columns + 31) / 32);
#pragma unroll 1
  for (int word = first_word; word < end_word; ++word) {
    const long left = (long)first_column + word * 32;
    global const real* others = samples + a.layout.first_column + left;
    uint cells[ROWS] = {0}, possible[ROWS] = {0};
    UNROLL for (int bit = 0; bit < 32; ++bit) {
      const float2 limits = SCREENS ? a.limits[left + bit] : 0;
      if (SCREENS || BY_COLUMN) threshold = SCREENS ? limits.x : thresholds[left + bit];
      UNROLL for (int r = 0; r < ROWS; ++r) {
        real distance = term(own[r * DELAY], others[bit]);
        UNROLL for (int k = 1; k < DIMENSION; ++k) {
          distance = fold(distance, term(own[(r + k) * DELAY], (others + bit)[k * DELAY]));
        }
        UNROLL for (int plane = 1; plane < PLANES; ++plane) {
          const long offset = plane * a.layout.plane_size;
          UNROLL for (int k = 0; k < DIMENSION; ++k) {
            distance = fold(distance, term((own + offset)[(r + k) * DELAY],
                                           (others + offset + bit)[k * DELAY]));
          }
        }
        // Shifting in the sign of a difference takes fewer instructions than a comparison.
        cells[r] = (cells[r] << 1) | SIGN_BIT(distance - threshold);
        if (SCREENS) possible[r] = (possible[r] << 1) | SIGN_BIT(distance - limits.y);
      }
    }
    UNROLL for (int r = 0; r < ROWS; ++r) {
      if (row + r * DELAY >= rows) continue;
      uint found = cells[r];
      for (uint doubtful = possible[r] & ~found; doubtful != 0; doubtful &= doubtful - 1) {
        const uint bit = doubtful & -doubtful;
        if (passes_exactly(a, first_row + row + r * DELAY, left + clz(bit))) found |= bit;
      }
      global uint* target = words + (word + 1) * pitch + row + r * DELAY;
      const int effect = a.layout.effect;
      *target = effect == SETS ? found : *target & (effect == MUST_PASS ? found : ~found);
    }
  }
}
