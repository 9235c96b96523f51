// The sums of products of each two columns, over each of several lists of rows. A work-group takes
// one square of the lower triangle for one list, and a work-item four by four of its entries.
//
// The order of the additions is that of lib/core/bccd/cpu/scatter.cpp, so the bits are too. The
// host defines BLOCK, the rows that are summed before they join the total, and SIDE, the work-items
// along one side of a group.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

#define EACH 4
#define SQUARE (SIDE * EACH)
// These many rows are in local memory at a time.
#define STAGED 16

kernel void scatter(global const double* values, int rows, int columns, global const int* lists,
                    int listed, global double* sums) {
  const int top = get_group_id(1) * SQUARE;
  const int left = get_group_id(0) * SQUARE;
  if (left > top) return;
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  lists += get_group_id(2) * (size_t)listed;
  sums += get_group_id(2) * (size_t)columns * columns;

  // The extra column spreads the rows over the banks.
  local double above[STAGED][SQUARE + 1];
  local double beside[STAGED][SQUARE + 1];
  double total[EACH][EACH] = {{0}};
  double block[EACH][EACH] = {{0}};
  for (int first = 0; first < listed; first += STAGED) {
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int cell = y * SIDE + x; cell < STAGED * SQUARE; cell += SIDE * SIDE) {
      const int k = cell % STAGED;
      const int i = cell / STAGED;
      const bool is_listed = first + k < listed;
      const size_t row = is_listed ? lists[first + k] : 0;
      above[k][i] = is_listed && top + i < columns ? values[(top + i) * (size_t)rows + row] : 0;
      beside[k][i] = is_listed && left + i < columns ? values[(left + i) * (size_t)rows + row] : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < STAGED; ++k) {
      for (int i = 0; i < EACH; ++i) {
        for (int j = 0; j < EACH; ++j)
          block[i][j] += above[k][y + i * SIDE] * beside[k][x + j * SIDE];
      }
    }
    if ((first + STAGED) % BLOCK != 0 && first + STAGED < listed) continue;
    for (int i = 0; i < EACH; ++i) {
      for (int j = 0; j < EACH; ++j) {
        total[i][j] += block[i][j];
        block[i][j] = 0;
      }
    }
  }
  for (int i = 0; i < EACH; ++i) {
    for (int j = 0; j < EACH; ++j) {
      const int row = top + y + i * SIDE;
      const int column = left + x + j * SIDE;
      if (row < columns && column <= row) sums[row * (size_t)columns + column] = total[i][j];
    }
  }
}
