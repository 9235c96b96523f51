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

// A work-item for each column and each of the 3^m cells around it, from `first` to `end`. As in the
// thesis, one whose cell lies outside the grid is started too.
IN_GROUPS_OF(64, LARGE_GROUP / 64)
kernel void search(global const real* samples, Tile tile, real threshold,
                   global const real* origins, real width, global const int* sides,
                   global const int* begins, global const int* sizes, global const int* members,
                   int first, int end, global uchar* matrix) {
  const int x = get_global_id(0);
  int digits = first + get_global_id(1);
  if (x >= tile.columns || digits >= end) return;
  int cell = 0;
  for (int k = 0; k < tile.dimension; ++k, digits /= 3) {
    const int own =
        coordinate(component(samples, tile, tile.left + x, k), origins[k], width, sides[k]);
    const int other = own - 1 + digits % 3;
    if (other < 0 || other >= sides[k]) return;
    cell = cell * sides[k] + other;
  }
  for (int i = begins[cell]; i < begins[cell] + sizes[cell]; ++i) {
    if (recurs(samples, tile, threshold, members[i], x)) matrix[members[i] * tile.columns + x] = 1;
  }
}
