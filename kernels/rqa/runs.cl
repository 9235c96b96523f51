// Counts the runs inside a tile and reports the open ones, along its rows, columns and diagonals.
//
// Each work-item follows one track, and a work-group of TRACKS has one direction. The group moves
// along its tracks a chunk at a time: it loads them into local memory, transposes squares of
// 32 by 32 cells unless the tracks are rows, and then each work-item visits the cells at which
// its track changes colour.

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

// Runs shorter than a chunk are counted in local memory first.
#define CHUNK 1024
// A square's 32 words, and one more so that neither its rows nor its columns share a bank.
#define SQUARE 33
#define FIRST_BIT 0x80000000u

enum Direction { ROWS, COLUMNS, DIAGONALS };

// Returns where the tracks from `first` to `last` have cells, as (begin, end) along them.
int2 span_of(enum Direction direction, int first, int last, int rows, int columns) {
  if (direction == ROWS) return (int2)(0, first < rows ? columns : 0);
  if (direction == COLUMNS) return (int2)(0, first < columns ? rows : 0);
  return (int2)(max(0, -last), max(0, min(rows, columns - first)));
}

ulong joined(uint first, uint second) {
  return ((ulong)first << 32) | second;
}

void swap_quarters(uint* square, int half_side, uint right_halves) {
#pragma unroll
  for (int upper = 0; upper < 32; ++upper) {
    if ((upper & half_side) != 0) continue;
    const uint a = square[upper];
    const uint b = square[upper + half_side];
    square[upper] = bitselect(a, b >> half_side, right_halves);
    square[upper + half_side] = bitselect(a << half_side, b, right_halves);
  }
}

void transpose(local uint* shared_square) {
  uint square[32];
#pragma unroll
  for (int i = 0; i < 32; ++i) square[i] = shared_square[i];
  swap_quarters(square, 16, 0x0000ffff);
  swap_quarters(square, 8, 0x00ff00ff);
  swap_quarters(square, 4, 0x0f0f0f0f);
  swap_quarters(square, 2, 0x33333333);
  swap_quarters(square, 1, 0x55555555);
#pragma unroll
  for (int i = 0; i < 32; ++i) shared_square[i] = square[i];
}

// Loads words `begin` to `end` for one lane of a strip of 32 tracks, the first of which is `strip`.
// For columns and diagonals the lane loads a row of each square.
void load(enum Direction direction, global const uint* words, int pitch, int strip, int lane,
          int begin, int end, local uint* target) {
  if (direction == DIAGONALS) {
    global const uint* source = words + (strip / 32 + begin + 1) * pitch + begin * 32 + lane;
#pragma unroll 4
    for (int word = begin; word < end; ++word, source += pitch + 32) {
      target[word % 32 * SQUARE] = (uint)((joined(source[0], source[pitch]) << lane) >> 32);
    }
  } else {
    const int step = direction == ROWS ? pitch : 32;
    global const uint* source = words +
                                (direction == ROWS ? pitch + strip : (strip / 32 + 1) * pitch) +
                                begin * step + lane;
#pragma unroll 8
    for (int word = begin; word < end; ++word, source += step) target[word % 32 * SQUARE] = *source;
  }
}

// The cells that differ from the one before and have not been visited, among 32 words.
typedef struct {
  uint later_words;
  uint in_word;
  int words_after;
} Edges;

// Replaces a track's words by their edges between `cells.x` and `cells.y`. `recurrent` is the
// colour that the track has on entering them.
Edges mark_edges(local uint* words, int2 cells, uint recurrent) {
  Edges edges = {0, 0, 0};
  if (cells.x == 0 && cells.y == CHUNK) {
#pragma unroll
    for (int word = 0; word < 32; ++word) {
      const uint before = recurrent;
      recurrent = words[word * SQUARE];
      const uint changes = recurrent ^ (uint)(joined(before, recurrent) >> 1);
      words[word * SQUARE] = changes;
      if (changes != 0) edges.later_words |= FIRST_BIT >> word;
    }
    return edges;
  }
  for (int word = cells.x / 32; word * 32 < cells.y; ++word) {
    const uint before = recurrent;
    recurrent = words[word * SQUARE];
    uint changes = recurrent ^ (uint)(joined(before, recurrent) >> 1);
    if (cells.x > word * 32) changes &= ~FIRST_BIT >> (cells.x % 32);
    changes &= ~0u << max(word * 32 + 32 - cells.y, 0);
    words[word * SQUARE] = changes;
    if (changes != 0) edges.later_words |= FIRST_BIT >> word;
  }
  return edges;
}

bool any_left(Edges edges) {
  return (edges.later_words | edges.in_word) != 0;
}

int take_highest(uint* bits) {
  const int highest = 31 - clz(*bits);
  *bits ^= 1u << highest;
  return highest;
}

// Returns how many cells of the chunk come after the edge, which is what a GPU finds fastest.
int take_edge(Edges* edges, local const uint* words) {
  if (edges->in_word == 0) {
    edges->words_after = take_highest(&edges->later_words);
    edges->in_word = words[(31 - edges->words_after) * SQUARE];
  }
  return edges->words_after * 32 + take_highest(&edges->in_word);
}

void count_next_run(int* edge, Edges* edges, local const uint* words, local uint* counts) {
  const int before = *edge;
  *edge = take_edge(edges, words);
  atomic_inc(&counts[before - *edge]);
}

int signed_run(int length, uint recurrent) {
  return recurrent ? length : -length;
}

// The work-items are `row_items` for the rows, `column_items` for the columns, and the rest for
// the diagonals (column - row) from `first_diagonal` on. `counts` has four tables by length: white
// and recurrent runs of rows and columns, then the same of diagonals.
kernel __attribute__((reqd_work_group_size(TRACKS, 1, 1))) void find_runs(
    global const uint* restrict words, int pitch, int rows, int columns, int first_diagonal,
    int row_items, int column_items, global ulong* counts, int table_size, global int2* row_ends,
    global int2* column_ends, global int2* diagonal_ends) {
  local uint squares[TRACKS * SQUARE];
  local uint short_counts[2 * CHUNK];

  const int item = get_local_id(0);
  const int lane = item % 32;
  int group = get_group_id(0) * TRACKS;
  enum Direction direction = ROWS;
  if (group >= row_items + column_items) {
    direction = DIAGONALS;
    group += (first_diagonal & -32) - row_items - column_items;
    counts += 2 * table_size;
  } else if (group >= row_items) {
    direction = COLUMNS;
    group -= row_items;
  }
  const int track = group + item;
  const int strip = track - lane;
  const int2 group_span = span_of(direction, group, group + TRACKS - 1, rows, columns);
  const int2 strip_span = span_of(direction, strip, strip + 31, rows, columns);
  int2 span = span_of(direction, track, track, rows, columns);
  if (direction == DIAGONALS && track < first_diagonal) span.y = 0;

  for (int i = item; i < 2 * CHUNK; i += TRACKS) short_counts[i] = 0;
  local uint* own_words = squares + (item - lane) * SQUARE + lane;
  for (int word = 0; word < 32; ++word) own_words[word * SQUARE] = 0;
  int head = 0;
  int run_begin = span.x;
  uint recurrent = 0;

  for (int chunk = group_span.x / CHUNK * 32; chunk * 32 < group_span.y; chunk += 32) {
    load(direction, words, pitch, strip, lane, max(chunk, strip_span.x / 32),
         min(chunk + 32, (strip_span.y + 31) / 32), own_words);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (direction != ROWS) transpose(squares + item * SQUARE);
    barrier(CLK_LOCAL_MEM_FENCE);

    const int2 cells = clamp(span - chunk * 32, (int2)0, (int2)CHUNK);
    if (cells.x < cells.y && span.x >= chunk * 32) {
      recurrent = (own_words[cells.x / 32 * SQUARE] << (cells.x % 32)) >> 31;
    }
    Edges edges = mark_edges(own_words, cells, recurrent);
    if (any_left(edges)) {
      // Only the run that comes in from earlier cells can be long, or the track's first.
      int edge = take_edge(&edges, own_words);
      const int length = chunk * 32 + CHUNK - 1 - edge - run_begin;
      if (head == 0) {
        head = signed_run(length, recurrent);
      } else if (length < CHUNK) {
        atomic_inc(&short_counts[recurrent * CHUNK + length]);
      } else {
        atom_inc(&counts[recurrent * table_size + length]);
      }
      // One flat loop, so that a work-item waits only for the one with the most edges in the chunk,
      // not for the one with the most in each word.
      local uint* const of_same_colour = short_counts + recurrent * CHUNK;
      local uint* const of_other_colour = short_counts + (recurrent ^ 1) * CHUNK;
      for (;;) {
        if (!any_left(edges)) {
          recurrent ^= 1;
          break;
        }
        count_next_run(&edge, &edges, own_words, of_other_colour);
        if (!any_left(edges)) break;
        count_next_run(&edge, &edges, own_words, of_same_colour);
      }
      run_begin = chunk * 32 + CHUNK - 1 - edge;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int i = item; i < 2 * CHUNK; i += TRACKS) {
    if (short_counts[i] != 0)
      atom_add(&counts[i / CHUNK * table_size + i % CHUNK], (ulong)short_counts[i]);
  }
  if (span.x < span.y) {
    const int last_run = signed_run(span.y - run_begin, recurrent);
    const int2 ends = head == 0 ? (int2)(last_run, 0) : (int2)(head, last_run);
    if (direction == ROWS) row_ends[track] = ends;
    if (direction == COLUMNS) column_ends[track] = ends;
    if (direction == DIAGONALS) diagonal_ends[track - first_diagonal] = ends;
  }
}
