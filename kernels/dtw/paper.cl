// The three kernels of the paper's design. See lib/core/dtw/designs/paper.hpp.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define MOST_CORNER 6

// The verdicts of `lower_bound`. Only the first is a head.
enum { SURVIVES, BY_CORNERS, BY_ENVELOPE };

// A normalised sample is (sample - x) * y.
double normalised(double sample, double2 scaling) {
  return (sample - scaling.x) * scaling.y;
}

double square(double x) {
  return x * x;
}

// Half of LB_pDTW: the least cost of a path from a corner of the matrix out of the square there.
double corner_cost(__global const double* window, double2 scaling, __global const double* query,
                   int edge, int step) {
  double costs[MOST_CORNER];
  double least = INFINITY;
  for (int i = 0; i < edge; ++i) {
    const double value = normalised(window[i * step], scaling);
    double diagonal = i == 0 ? 0 : INFINITY;
    double left = INFINITY;
    for (int j = 0; j < edge; ++j) {
      const double above = i == 0 ? INFINITY : costs[j];
      costs[j] = left = square(value - query[j * step]) + fmin(fmin(diagonal, above), left);
      diagonal = above;
      if (i == edge - 1 || j == edge - 1) least = fmin(least, left);
    }
  }
  return least;
}

// One work-item for each window.
__kernel void lower_bound(__global const double* samples, __global const double2* scalings,
                          int windows, __global const double* query, __global const double* lower,
                          __global const double* upper, int size, int corner, double limit,
                          __global uchar* outcomes) {
  const int start = get_global_id(0);
  if (start >= windows) return;
  __global const double* window = samples + start;
  const double2 scaling = scalings[start];
  if (corner_cost(window, scaling, query, corner, 1) +
          corner_cost(window + size - 1, scaling, query + size - 1, corner, -1) >
      limit) {
    outcomes[start] = BY_CORNERS;
    return;
  }
  double sum = 0;
  for (int i = 0; i < size && sum <= limit; ++i) {
    const double value = normalised(window[i], scaling);
    sum += square(value - fmin(fmax(value, lower[i]), upper[i]));
  }
  outcomes[start] = sum > limit ? BY_ENVELOPE : SURVIVES;
}

// One work-item for each pair of a normalised sample and a value of the query.
__kernel void distances(__global const double* values, int count, __global const double* query,
                        __global double* matrix) {
  const int i = get_global_id(0);
  const int j = get_global_id(1);
  if (i < count) matrix[j * count + i] = square(values[i] - query[j]);
}

// One work-item for each head, which names the first of the matrix's samples that are its window.
// `rows` has `size` elements for each.
__kernel void warp(__global const double* matrix, int count, __global const int* heads,
                   int head_count, int size, int band, __global double* rows,
                   __global double* costs) {
  const int item = get_global_id(0);
  if (item >= head_count) return;
  __global const double* own = matrix + heads[item];
  __global double* row = rows + item;
  double left = 0;
  for (int i = 0; i < size; ++i) {
    const int first = max(i - band, 0);
    double diagonal = i == 0 ? 0 : first == 0 ? INFINITY : row[(first - 1) * head_count];
    left = INFINITY;
    for (int j = first; j < min(i + band + 1, size); ++j) {
      const double above = i == 0 || j == i + band ? INFINITY : row[j * head_count];
      row[j * head_count] = left = own[j * count + i] + fmin(fmin(diagonal, above), left);
      diagonal = above;
    }
  }
  costs[item] = left;
}
