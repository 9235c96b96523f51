// Follows operators.cl: the operators for a matrix of compressed sparse columns. The recurrent
// cells of column x are in the rows `points[starts[x]]` up to the next column's, in order.

// Without `fills`, writes each column's number of points to `starts`.
kernel void compress(Tile tile, global const uint* matrix, int fills, global int* starts,
                     global int* points) {
  const int x = get_global_id(0);
  if (x >= tile.columns) return;
  int next = fills ? starts[x] : 0;
  for (int y = 0; y < tile.rows; ++y) {
    if (!stored(matrix, tile, y, x)) continue;
    if (fills) points[next] = y;
    ++next;
  }
  if (!fills) starts[x] = next;
}

kernel void sparse_vertical(Tile tile, global const int* starts, global const int* points,
                            global int* carry, global ulong* counts) {
  const int x = get_global_id(0);
  if (x >= tile.columns) return;
  int run = carry[x];
  int next_row = 0;
  UNROLLED(UNROLL)
  for (int i = starts[x]; i < starts[x + 1]; ++i) {
    run = extended(extended(run, false, points[i] - next_row, counts, tile), true, 1, counts, tile);
    next_row = points[i] + 1;
  }
  carry[x] = extended(run, false, tile.rows - next_row, counts, tile);
}

// A launch for each column in turn, with a work-item for each of its points.
kernel void sparse_diagonal(Tile tile, int x, global const int* starts, global const int* points,
                            global int2* carry, global ulong* counts) {
  const int i = starts[x] + get_global_id(0);
  if (i >= starts[x + 1]) return;
  const int row = points[i] - x;
  const enum Table table = table_of(tile, row);
  if (row < 0 || table == WHITE) return;
  const int2 open = carry[row];
  if (open.y != x) count(counts, tile, table, open.x);
  carry[row] = (int2)(open.y == x ? open.x + 1 : 1, x + 1);
}
