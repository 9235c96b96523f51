// Counts the recurrent points in each pixel that a tile touches. A work-group of ITEMS takes one
// pixel of `cell` by `cell` cells; the first pixel begins `rows_before` and `columns_before` the
// tile.

// The cells of a pixel that lie in the tile, as (begin, end).
int2 span_of(long pixel, long cell, long before, int size) {
  const long begin = pixel * cell - before;
  return (int2)((int)max(begin, 0L), (int)min(begin + cell, (long)size));
}

kernel void count_points(global const uint* words, int pitch, int rows, int columns, long cell,
                         long rows_before, long columns_before, global ulong* points) {
  local uint sums[ITEMS];
  const int item = get_local_id(0);
  const int2 across = span_of(get_group_id(0), cell, columns_before, columns);
  const int2 down = span_of(get_group_id(1), cell, rows_before, rows);

  uint sum = 0;
  for (int word = across.x / 32; word * 32 < across.y; ++word) {
    const uint from_begin = ~0u >> max(across.x - word * 32, 0);
    const uint to_end = ~0u << max(word * 32 + 32 - across.y, 0);
    for (int row = down.x + item; row < down.y; row += ITEMS) {
      sum += popcount(words[(word + 1) * pitch + row] & from_begin & to_end);
    }
  }
  sums[item] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (item == 0) {
    ulong total = 0;
    for (int i = 0; i < ITEMS; ++i) total += sums[i];
    points[get_group_id(1) * get_num_groups(0) + get_group_id(0)] = total;
  }
}
