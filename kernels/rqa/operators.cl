// The three operators of the published designs, on one tile. See
// lib/core/rqa/designs/operators.hpp.
//
// PRECISION, SQUARES, SUMS  as in compare.cl
// LAYOUT, FORM, REUSE       of the enumerations below
// UNROLL                    the factor for the loops along a column or a diagonal
// LARGE_GROUP               the work-items in a group, where each has little to do

#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

#if PRECISION == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
#else
typedef float real;
#endif

#define PRAGMA(text) _Pragma(#text)
#define UNROLLED(factor) PRAGMA(unroll factor)
#define IN_GROUPS_OF(across, down) __attribute__((reqd_work_group_size(across, down, 1)))

enum Layout { BY_COLUMN, BY_ROW };
enum Form { BYTES, BITS, SPARSE };
enum Reuse { STORED, RECYCLED, RECOMPUTED };
enum Table { WHITE, VERTICAL, DIAGONAL, MAIN_DIAGONAL };

typedef struct {
  int dimension, delay;
  // Each table of counts has one more element.
  int vectors, theiler;
  int top, left, rows, columns;
} Tile;

real component(global const real* samples, Tile tile, long vector, int k) {
  return samples[LAYOUT == BY_ROW ? vector * tile.dimension + k : vector + k * tile.delay];
}

bool recurs(global const real* samples, Tile tile, real threshold, int y, int x) {
  real distance = 0;
  for (int k = 0; k < tile.dimension; ++k) {
    const real difference =
        component(samples, tile, tile.top + y, k) - component(samples, tile, tile.left + x, k);
    const real term = SQUARES ? difference * difference : fabs(difference);
    distance = SUMS ? distance + term : fmax(distance, term);
  }
  return distance < threshold;
}

// Bytes lie row by row. A word has 32 rows of a column, and the words of those rows lie side by
// side.
bool stored(global const uint* matrix, Tile tile, int y, int x) {
  if (FORM == BITS) return (matrix[y / 32 * tile.columns + x] >> (y % 32)) & 1;
  return ((global const uchar*)matrix)[y * tile.columns + x];
}

void count(global ulong* counts, Tile tile, enum Table table, int length) {
  if (length > 0) atom_inc(&counts[table * (tile.vectors + 1L) + length]);
}

// Continues a column's run, which is positive if it is recurrent, by cells of one colour.
int extended(int run, bool recurrent, int cells, global ulong* counts, Tile tile) {
  if (cells > 0 && (run > 0) != recurrent) {
    count(counts, tile, run > 0 ? VERTICAL : WHITE, abs(run));
    run = 0;
  }
  return run + (recurrent ? cells : -cells);
}

IN_GROUPS_OF(LARGE_GROUP, 1)
kernel void clear(global uint* words, int size) {
  if (get_global_id(0) < size) words[get_global_id(0)] = 0;
}

// A work-item for each cell. Bits must have been cleared.
IN_GROUPS_OF(64, LARGE_GROUP / 64)
kernel void create(global const real* samples, Tile tile, real threshold, global uint* matrix) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= tile.columns || y >= tile.rows) return;
  const bool recurrent = recurs(samples, tile, threshold, y, x);
  if (FORM != BITS) ((global uchar*)matrix)[y * tile.columns + x] = recurrent;
  if (FORM == BITS && recurrent) atomic_or(&matrix[y / 32 * tile.columns + x], 1u << (y % 32));
}

// A work-item for each column. `carry` has the run that is open at the tile's top, and then its
// bottom.
kernel void vertical(global const real* samples, Tile tile, real threshold, global uint* matrix,
                     global int* carry, global ulong* counts) {
  const int x = get_global_id(0);
  if (x >= tile.columns) return;
  int run = carry[x];
  uint word = 0;
  UNROLLED(UNROLL)
  for (int y = 0; y < tile.rows; ++y) {
    const bool recurrent =
        REUSE == STORED ? stored(matrix, tile, y, x) : recurs(samples, tile, threshold, y, x);
    run = extended(run, recurrent, 1, counts, tile);
    // Only the lower half is kept, since the diagonals need no more.
    if (REUSE != RECYCLED || y < x) continue;
    if (FORM == BYTES) ((global uchar*)matrix)[y * tile.columns + x] = recurrent;
    word |= (uint)recurrent << (y % 32);
    if (FORM == BITS && (y % 32 == 31 || y == tile.rows - 1)) {
      matrix[y / 32 * tile.columns + x] = word;
      word = 0;
    }
  }
  carry[x] = run;
}

// The table for the diagonal that begins in this row of the first column, or WHITE if it is not to
// be scanned. A tile below the main diagonal leaves its own middle one to its mirror image.
enum Table table_of(Tile tile, int row) {
  const int offset = abs(tile.left - tile.top - row);
  if (offset < tile.theiler || (row == 0 && tile.left < tile.top)) return WHITE;
  return offset == 0 ? MAIN_DIAGONAL : DIAGONAL;
}

// A work-item for each diagonal of the lower half. `carry` has its open run, and the column after
// that run's last cell.
kernel void diagonal(global const real* samples, Tile tile, real threshold,
                     global const uint* matrix, global int2* carry, global ulong* counts) {
  const int row = get_global_id(0);
  const enum Table table = table_of(tile, row);
  if (row >= tile.rows || table == WHITE) return;
  const int cells = min(tile.rows - row, tile.columns);
  int run = carry[row].x;
  UNROLLED(UNROLL)
  for (int x = 0; x < cells; ++x) {
    if (REUSE == RECOMPUTED ? recurs(samples, tile, threshold, row + x, x)
                            : stored(matrix, tile, row + x, x)) {
      ++run;
    } else {
      count(counts, tile, table, run);
      run = 0;
    }
  }
  carry[row] = (int2)(run, cells);
}
