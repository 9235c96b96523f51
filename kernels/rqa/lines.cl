// A visitor for sweep.cl that finds the lines of a band of rows. Vertical and white lines follow
// from the order of a column's recurrent rows. A diagonal line begins where the cell before does
// not recur, and is walked from there.
//
// LONG_LINE  from this length on, a diagonal line is left to the host

#define SHORT_VERTICAL 256
#define SHORT_WHITE 3072
#define SHORT_DIAGONAL 512
#define START_WORDS (STAGE / 32 * ITEMS)

typedef struct {
  int2 rows;
  // The diagonals count from this value of column - row on.
  int least_offset;
  int columns, cell, image_width, capacity;
} Band;

typedef struct {
  uint vertical[SHORT_VERTICAL], white[SHORT_WHITE], diagonal[SHORT_DIAGONAL];
  // The first cells of diagonal lines. Any work-item may walk them, since their lengths differ
  // much.
  uint starts[START_WORDS];
  int columns[ITEMS];
  int next_start;
} Shared;

typedef struct {
  Band band;
  global ulong *vertical, *white, *diagonal, *image;
  global int4* tracks;
  global int2* column_ends;
  global int* diagonal_ends;
  global int2* long_lines;
  global uint* long_count;

  float2 limits, previous_limits;
  // The column's first run, if that has ended, and its last line so far.
  int head, line_begin, line_end;
  int pixel, pixel_end, points;
} Visitor;

#define VISITOR_PARAMETERS                                                        \
  Band band, global ulong *vertical, global ulong *white, global ulong *diagonal, \
      global ulong *image, global int4 *tracks, global int2 *column_ends,         \
      global int *diagonal_ends, global int2 *long_lines, global uint *long_count
#define VISITOR                                           \
  {band,   vertical,    white,         diagonal,   image, \
   tracks, column_ends, diagonal_ends, long_lines, long_count}

float begin(Visitor* v, local Shared* shared, const Column* column) {
  clear_counts(shared->vertical, SHORT_VERTICAL);
  clear_counts(shared->white, SHORT_WHITE);
  clear_counts(shared->diagonal, SHORT_DIAGONAL);
  shared->columns[get_local_id(0)] = column->index;
  const int4 track =
      column->is_first_slice ? (int4)(0, column->rows.xx, 0) : v->tracks[get_global_id(0)];
  v->head = track.x;
  v->line_begin = track.y;
  v->line_end = track.z;
  v->limits = column->exists ? column->criteria[0].limits[column->index] : 0;
  v->previous_limits = column->index > 0 ? column->criteria[0].limits[column->index - 1] : 0;
  return v->limits.y;
}

void close_line(Visitor* v, local Shared* shared) {
  const int length = v->line_end - v->line_begin;
  if (v->head == 0) {
    v->head = length;
  } else {
    count_length(length, shared->vertical, SHORT_VERTICAL, v->vertical);
  }
}

void close_pixel(Visitor* v, const Column* column) {
  if (v->points > 0)
    atom_add(&v->image[v->pixel * v->band.image_width + column->index / v->band.cell],
             (ulong)v->points);
}

void add_point(Visitor* v, local Shared* shared, const Column* column, int row) {
  if (row != v->line_end) {
    close_line(v, shared);
    if (v->head == 0) {
      v->head = v->line_end - row;
    } else {
      count_length(row - v->line_end, shared->white, SHORT_WHITE, v->white);
    }
    v->line_begin = row;
  }
  v->line_end = row + 1;

  if (v->band.cell == 0) return;
  if (row >= v->pixel_end) {
    close_pixel(v, column);
    v->pixel = row / v->band.cell;
    v->pixel_end = add_sat(v->pixel * v->band.cell, v->band.cell);
    v->points = 0;
  }
  ++v->points;
}

void raise_to(global int* address, int value) {
  if (value > PEEK(atomic_or, address)) atomic_max(address, value);
}

// Does what DiagonalLines::add does.
void add_diagonal_line(Visitor* v, local Shared* shared, int row, int column, int length,
                       int room) {
  global int* ends = v->diagonal_ends + 2 * ((long)column - row - v->band.least_offset);
  const int before = min(row - v->band.rows.x, column), after = room - length;
  raise_to(ends, before == 0 ? length : -before);
  raise_to(ends + 1, after == 0 ? length : -after);
  if (before > 0 && after > 0) count_length(length, shared->diagonal, SHORT_DIAGONAL, v->diagonal);
}

// Returns whether the host takes the line. Its list is rarely full.
bool hand_over(Visitor* v, int row, int column) {
  if (PEEK(atomic_or, v->long_count) >= v->band.capacity) return false;
  const uint place = atomic_inc(v->long_count);
  if (place < v->band.capacity) v->long_lines[place] = (int2)(row, column);
  return place < v->band.capacity;
}

// It is one flat loop, so that work-items do not wait for each other's lines.
void walk_lines(Visitor* v, local Shared* shared, const Column* column,
                local const Candidates* candidates, int words) {
  uint starts = 0;
  int word = 0, row = 0, index = 0, length = 0, room = 0;
  for (;;) {
    if (length == 0) {
      while (starts == 0 && (word = atomic_inc(&shared->next_start)) < words)
        starts = shared->starts[word];
      if (starts == 0) return;
      row = candidates->rows[word / ITEMS * 32 + take_first(&starts)];
      index = shared->columns[word % ITEMS];
      room = min(v->band.rows.y - row, v->band.columns - index);
      length = 1;
    }
    if (length < room && passes(column->criteria[0], row + length, index + length) &&
        passes_the_others(column, row + length, index + length)) {
      if (++length == LONG_LINE && hand_over(v, row, index)) length = 0;
    } else {
      add_diagonal_line(v, shared, row, index, length, room);
      length = 0;
    }
  }
}

void visit(Visitor* v, local Shared* shared, const Column* column,
           local const Candidates* candidates, int count) {
  const int item = get_local_id(0);
  const int end_of_starts =
      min((long)v->band.rows.y, (long)column->index - v->band.least_offset + 1);
  if (item == 0) shared->next_start = 0;
#pragma unroll 1
  for (int first = 0; first < count; first += 32) {
    uint starts = 0;
    for (uint points = recurrences(~0u, v->limits, column, candidates, 0, first); points != 0;) {
      const int place = take_first(&points);
      const int row = candidates->rows[first + place];
      add_point(v, shared, column, row);
      if (row < end_of_starts) starts |= FIRST_BIT >> place;
    }
    const uint on_top = candidates->rows[first] == v->band.rows.x ? FIRST_BIT : 0;
    if (starts != 0)
      starts ^= recurrences(starts & ~on_top, v->previous_limits, column, candidates, 1, first);
    shared->starts[first / 32 * ITEMS + item] = starts;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  walk_lines(v, shared, column, candidates, (count + 31) / 32 * ITEMS);
}

void end(Visitor* v, local Shared* shared, const Column* column) {
  close_pixel(v, column);
  v->tracks[get_global_id(0)] = (int4)(v->head, v->line_begin, v->line_end, 0);
  if (column->is_last_slice && column->exists) {
    int last = v->line_end - v->line_begin;
    if (v->line_end < column->rows.y) {
      close_line(v, shared);
      last = v->line_end - column->rows.y;
    }
    v->column_ends[column->index] = v->head == 0 ? (int2)(last, 0) : (int2)(v->head, last);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  add_counts(shared->vertical, SHORT_VERTICAL, v->vertical);
  add_counts(shared->white, SHORT_WHITE, v->white);
  add_counts(shared->diagonal, SHORT_DIAGONAL, v->diagonal);
}
