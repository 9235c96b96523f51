// Follows operators.cl: creating a cleared matrix of bytes through a grid directory of the rows'
// vectors. Along dimension k it has `sides[k]` cells from `origins[k]` on, each twice the radius
// wide. The vectors in cell c are `members[begins[c]]` and the `sizes[c] - 1` after it.

int coordinate(real value, real origin, real width, int side) {
  return min((int)((value - origin) / width), side - 1);
}

// A work-item for each row. With `inserts` it takes a place in its cell, of which each has room for
// all rows. Else it only writes down its cell, for the host to sort.
kernel void locate(global const real* samples, Tile tile, global const real* origins, real width,
                   global const int* sides, int inserts, global int* sizes, global int* members) {
  const int y = get_global_id(0);
  if (y >= tile.rows) return;
  int cell = 0;
  for (int k = 0; k < tile.dimension; ++k)
    cell = cell * sides[k] +
           coordinate(component(samples, tile, tile.top + y, k), origins[k], width, sides[k]);
  if (inserts) {
    members[cell * tile.rows + atomic_inc(&sizes[cell])] = y;
  } else {
    members[y] = cell;
  }
}

// A work-item for each column and each cell of a block around it, which is up to three cells wide.
kernel void search(global const real* samples, Tile tile, real threshold,
                   global const real* origins, real width, global const int* sides,
                   global const int* begins, global const int* sizes, global const int* members,
                   global uchar* matrix) {
  const int x = get_global_id(0) % tile.columns;
  long digits = get_global_id(0) / tile.columns;
  int cell = 0;
  for (int k = 0; k < tile.dimension; ++k) {
    const int span = min(3, sides[k]);
    const int own =
        coordinate(component(samples, tile, tile.left + x, k), origins[k], width, sides[k]);
    const int other = clamp(own - 1, 0, sides[k] - span) + digits % span;
    if (abs(other - own) > 1) return;
    cell = cell * sides[k] + other;
    digits /= span;
  }
  if (digits != 0) return;
  for (int i = begins[cell]; i < begins[cell] + sizes[cell]; ++i) {
    if (recurs(samples, tile, threshold, members[i], x)) matrix[members[i] * tile.columns + x] = 1;
  }
}
