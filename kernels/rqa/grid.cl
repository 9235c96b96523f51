// Follows operators.cl: creating a cleared matrix of bytes through a grid directory of the rows'
// vectors. It has `side` cells to a dimension, from `origin` on, each twice the radius wide. The
// vectors in cell c are `members[begins[c]]` and the `sizes[c] - 1` after it.

int coordinate(global const real* samples, Tile tile, long vector, int k, real origin, real width,
               int side) {
  return min((int)((component(samples, tile, vector, k) - origin) / width), side - 1);
}

// A work-item for each row. With `inserts` it takes a place in its cell, of which each has room for
// all rows. Else it only writes down its cell, for the host to sort.
kernel void locate(global const real* samples, Tile tile, real origin, real width, int side,
                   int inserts, global int* sizes, global int* members) {
  const int y = get_global_id(0);
  if (y >= tile.rows) return;
  int cell = 0;
  for (int k = 0; k < tile.dimension; ++k)
    cell = cell * side + coordinate(samples, tile, tile.top + y, k, origin, width, side);
  if (inserts) {
    members[cell * tile.rows + atomic_inc(&sizes[cell])] = y;
  } else {
    members[y] = cell;
  }
}

// A work-item for each column and each cell of a block around it, which is `span` cells wide.
kernel void search(global const real* samples, Tile tile, real threshold, real origin, real width,
                   int side, int span, global const int* begins, global const int* sizes,
                   global const int* members, global uchar* matrix) {
  const int x = get_global_id(0) % tile.columns;
  long digits = get_global_id(0) / tile.columns;
  int cell = 0;
  for (int k = 0; k < tile.dimension; ++k, digits /= span) {
    const int own = coordinate(samples, tile, tile.left + x, k, origin, width, side);
    const int other = clamp(own - 1, 0, side - span) + digits % span;
    if (abs(other - own) > 1) return;
    cell = cell * side + other;
  }
  if (digits != 0) return;
  for (int i = begins[cell]; i < begins[cell] + sizes[cell]; ++i) {
    if (recurs(samples, tile, threshold, members[i], x)) matrix[members[i] * tile.columns + x] = 1;
  }
}
