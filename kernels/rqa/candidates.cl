// Holds what sweep.cl shares with its visitors. It follows comparison.cl.
//
// ITEMS                the columns of a work-group
// STAGE                this many candidates are visited at a time
// CRITERIA             their number; the first one rules out the other rows
// DIMENSION, PLANES    those of the first
// PREVIOUS             whether the visitor also needs the cell before each on its diagonal

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

#define TERMS (DIMENSION * PLANES)
#define QUADS ((TERMS + 3) / 4)
#define FIRST_BIT 0x80000000u

// The standard allows reading what others update only as an atomic operation, which GPUs can do
// without. An old value must do no harm.
#if PLAIN_READS
#define PEEK(operation, address) (*(address))
#else
#define PEEK(operation, address) operation(address, 0)
#endif

// A work-item's column.
typedef struct {
  Criterion criteria[CRITERIA];
  int index;
  // The last work-group has work-items without a column.
  bool exists;
  // The rows are visited in slices, between which a visitor keeps its state in global memory.
  int2 rows;
  bool is_first_slice, is_last_slice;
  // The second is that of the column before.
  float vectors[1 + PREVIOUS][4 * QUADS];
} Column;

// Some of the rows that may recur with the work-group's columns, in order. Beyond their count the
// vectors are infinite.
typedef struct {
  float4 vectors[1 + PREVIOUS][STAGE][QUADS];
  int rows[STAGE];
} Candidates;

float distance_to(const Column* column, local const Candidates* candidates, int lag, int place) {
  float distance = 0;
#pragma unroll
  for (int q = 0; q < QUADS; ++q) {
    const float4 quad = candidates->vectors[lag][place][q];
    const float* own = &column->vectors[lag][4 * q];
    distance = rough_step(distance, quad.x - own[0]);
    if (4 * q + 1 < TERMS) distance = rough_step(distance, quad.y - own[1]);
    if (4 * q + 2 < TERMS) distance = rough_step(distance, quad.z - own[2]);
    if (4 * q + 3 < TERMS) distance = rough_step(distance, quad.w - own[3]);
  }
  return distance;
}

// Returns which of 32 candidates are roughly nearer than each of two limits, the first candidate in
// the highest bit.
uint2 nearer_than(float2 limits, const Column* column, local const Candidates* candidates, int lag,
                  int first) {
  // Infinity less infinity would have any sign.
  limits = fmin(limits, FLT_MAX);
  uint2 words = 0;
#pragma unroll UNROLLED
  for (int k = 0; k < 32; ++k)
    words =
        (words << 1) | (as_uint2(distance_to(column, candidates, lag, first + k) - limits) >> 31);
  return words;
}

// Removes the first candidate from a word, and returns its place there.
int take_first(uint* word) {
  const int place = clz(*word);
  *word ^= FIRST_BIT >> place;
  return place;
}

bool passes_the_others(const Column* column, int row, int index) {
#pragma unroll
  for (int k = 1; k < CRITERIA; ++k) {
    const Criterion c = column->criteria[k];
    if (passes(c, row, index) == (c.layout.effect == MUST_FAIL)) return false;
  }
  return true;
}

// Returns which of the wanted candidates recur with the column. With a lag of 1, that is about the
// cells before them on their diagonals, which must exist.
uint recurrences(uint wanted, float2 limits, const Column* column,
                 local const Candidates* candidates, int lag, int first) {
  const uint2 words = nearer_than(limits, column, candidates, lag, first);
  uint found = words.y & wanted;
  for (uint open = CRITERIA > 1 ? found : found & ~words.x; open != 0;) {
    const int place = take_first(&open);
    const uint bit = FIRST_BIT >> place;
    const int row = candidates->rows[first + place] - lag, index = column->index - lag;
    if (((words.x & bit) == 0 && !passes_exactly(column->criteria[0], row, index)) ||
        !passes_the_others(column, row, index))
      found ^= bit;
  }
  return found;
}

// A histogram counts its first `size` lengths in local memory.
void clear_counts(local uint* counts, int size) {
  for (int k = get_local_id(0); k < size; k += ITEMS) counts[k] = 0;
}

void count_length(int length, local uint* counts, int size, global ulong* totals) {
  if (length < size) {
    atomic_inc(&counts[length]);
  } else {
    atom_inc(&totals[length]);
  }
}

void add_counts(local const uint* counts, int size, global ulong* totals) {
  for (int k = get_local_id(0); k < size; k += ITEMS) {
    if (counts[k] != 0) atom_add(&totals[k], (ulong)counts[k]);
  }
}
