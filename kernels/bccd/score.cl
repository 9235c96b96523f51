// The probabilities of the statements on sets of variables, one set to a work-item.
// lib/core/bccd/designs/tables.hpp describes the tables, and lib/core/bccd/bayes_factors.hpp the
// arithmetic, which must stay the same as in lib/core/bccd/designs/cpu_engine.cpp.
//
// The host defines the limits of tables.hpp.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

typedef struct {
  uchar xy, xz, yz, zz;
} __attribute__((aligned(4))) Elimination;

typedef struct {
  uchar xx, xy, yy, other_parents, pair;
} Removal;

typedef struct {
  ushort end, weight, first_gain;
  uchar depth, removal;
} __attribute__((aligned(8))) TreeNode;

typedef struct {
  double coefficients[LARGEST_SET - 1];
  double exponent, floor;
} Constants;

typedef struct {
  int size, statements, eliminations, removals;
} Counts;

double bayes_factor(const double* entries, Removal removal, const Constants* constants) {
  const double variances = entries[removal.xx] * entries[removal.yy];
  double root = sqrt(fmax(1 - entries[removal.xy] * entries[removal.xy] / variances, 0));
  double factor = constants->coefficients[removal.other_parents] * sqrt(variances);
  for (int k = 0; k < removal.other_parents; ++k) factor *= root;
  double square = root;
  for (ulong whole = (ulong)constants->exponent; whole != 0; whole /= 2) {
    if (whole % 2 != 0) factor *= square;
    square *= square;
  }
  for (double rest = constants->exponent - floor(constants->exponent); rest != 0;
       rest = 2 * rest - floor(2 * rest)) {
    root = sqrt(root);
    if (rest >= 0.5) factor *= root;
  }
  return factor;
}

// Returns the sum over all classes. The way from the root to the node at hand is kept by depth.
double sum_tree(__global const TreeNode* restrict tree, __global const uchar* restrict gains,
                const double* restrict factors, double least, double* restrict sums) {
  double likelihoods[MOST_DEPTH];
  double totals[MOST_DEPTH];
  ushort places[MOST_DEPTH];
  double likelihood = 1;
  double total = tree[0].weight;
  int place = 0;
  int depth = 0;
  for (int next = 1;;) {
    const TreeNode node = tree[next];
    for (; depth >= node.depth; --depth) {
      const int end = tree[place + 1].first_gain;
      for (int i = tree[place].first_gain; i < end; ++i) sums[gains[i]] += total;
      if (depth == 0) return total;
      total += totals[depth - 1];
      likelihood = likelihoods[depth - 1];
      place = places[depth - 1];
    }
    const double smaller = likelihood * factors[node.removal];
    if (smaller > least) {
      likelihoods[depth] = likelihood;
      totals[depth] = total;
      places[depth++] = place;
      likelihood = smaller;
      total = smaller * node.weight;
      place = next++;
    } else {
      next = node.end;
    }
  }
}

__kernel void score(__global const double* restrict posterior, int variables, Constants constants,
                    Counts counts, __global const Elimination* restrict eliminations,
                    __global const Removal* restrict removals,
                    __global const TreeNode* restrict tree, __global const uchar* restrict gains,
                    __global const short* restrict sets, int set_count,
                    __global double* restrict probabilities) {
  const int item = get_global_id(0);
  if (item >= set_count) return;

  __global const short* const set = sets + item * LARGEST_SET;
  double entries[MOST_ENTRIES];
  int count = 0;
  for (int row = 0; row < counts.size; ++row) {
    for (int column = 0; column <= row; ++column)
      entries[count++] = posterior[set[column] * variables + set[row]];
  }
  for (int i = 0; i < counts.eliminations; ++i) {
    const Elimination step = eliminations[i];
    entries[count++] = entries[step.xy] - entries[step.xz] * entries[step.yz] / entries[step.zz];
  }

  double factors[MOST_REMOVALS + 1];
  double lift = 1;
  for (int i = 0; i < counts.removals;) {
    double most = 1;
    for (const int pair = removals[i].pair; i < counts.removals && removals[i].pair == pair; ++i) {
      factors[i] = bayes_factor(entries, removals[i], &constants);
      most = fmax(most, factors[i]);
    }
    lift *= most;
  }
  factors[counts.removals] = 1;

  double sums[MOST_STATEMENTS];
  for (int i = 0; i < counts.statements; ++i) sums[i] = 0;
  const double total = sum_tree(tree, gains, factors, constants.floor / lift, sums);
  for (int i = 0; i < counts.statements; ++i)
    probabilities[item * counts.statements + i] = sums[i] / total;
}
