// A visitor for sweep.cl that makes a ColumnScan.

#define SHORT_VERTICAL 512
#define SHORT_TIMES 3584

typedef struct {
  // Cells with |row - column| below this belong to no line.
  int theiler;
  int counts_lines, drops_border, counts_times;
  // The points of the diagonals are counted from this offset on.
  int least_offset;
} Wanted;

typedef struct {
  uint vertical[SHORT_VERTICAL], times[SHORT_TIMES];
} Shared;

typedef struct {
  Wanted wanted;
  global ulong *vertical, *times;
  // Each diagonal has its points less those of the one before.
  global int* diagonal_steps;
  global int4* tracks;

  float2 limits;
  // The column's last line so far, and the one above it.
  int2 line, above;
  // These recurrent rows have yet to be added to the diagonals.
  int2 stretch;
} Visitor;

#define VISITOR_PARAMETERS                                                                \
  Wanted wanted, global ulong *vertical, global ulong *times, global int *diagonal_steps, \
      global int4 *tracks
#define VISITOR {wanted, vertical, times, diagonal_steps, tracks}

float begin(Visitor* v, local Shared* shared, const Column* column) {
  clear_counts(shared->vertical, SHORT_VERTICAL);
  clear_counts(shared->times, SHORT_TIMES);
  const int4 track = column->is_first_slice ? 0 : v->tracks[get_global_id(0)];
  v->line = track.xy;
  v->above = track.zw;
  v->limits = column->exists ? column->criteria[0].limits[column->index] : 0;
  return v->limits.y;
}

// Does what ColumnScanner::add_line does.
void close_line(Visitor* v, local Shared* shared, const Column* column) {
  const int length = v->line.y - v->line.x;
  if (length == 0) return;
  if (v->wanted.counts_lines &&
      (!v->wanted.drops_border || (v->line.x > 0 && v->line.y < column->rows.y)))
    count_length(length, shared->vertical, SHORT_VERTICAL, v->vertical);
  if (v->wanted.counts_times && v->above.y > v->above.x) {
    count_length((v->above.y - v->above.x) / 2 + v->line.x - v->above.y + length / 2, shared->times,
                 SHORT_TIMES, v->times);
  }
  v->above = v->line;
}

// Does what ColumnScanner::add_to_diagonals does.
void add_to_diagonals(Visitor* v, const Column* column) {
  if (v->stretch.x == v->stretch.y) return;
  global int* steps = v->diagonal_steps + column->rows.y + (long)column->index;
  atomic_inc(steps - v->stretch.y);
  atomic_dec(steps - v->stretch.x);
}

void visit(Visitor* v, local Shared* shared, const Column* column,
           local const Candidates* candidates, int count) {
#pragma unroll 1
  for (int first = 0; first < count; first += 32) {
    for (uint points = recurrences(~0u, v->limits, column, candidates, 0, first); points != 0;) {
      const int row = candidates->rows[first + take_first(&points)];
      const int offset = column->index - row;
      if (offset >= v->wanted.least_offset) {
        if (row != v->stretch.y) {
          add_to_diagonals(v, column);
          v->stretch.x = row;
        }
        v->stretch.y = row + 1;
      }
      if (abs(offset) < v->wanted.theiler) continue;
      if (row != v->line.y) {
        close_line(v, shared, column);
        v->line.x = row;
      }
      v->line.y = row + 1;
    }
  }
}

void end(Visitor* v, local Shared* shared, const Column* column) {
  add_to_diagonals(v, column);
  v->tracks[get_global_id(0)] = (int4)(v->line, v->above);
  if (column->is_last_slice) close_line(v, shared, column);
  barrier(CLK_LOCAL_MEM_FENCE);
  add_counts(shared->vertical, SHORT_VERTICAL, v->vertical);
  add_counts(shared->times, SHORT_TIMES, v->times);
}
