// The thesis's kernel. See lib/core/bccd/designs/per_structure.hpp.
//
// The host defines BITS, LARGEST_SET, WITH_LOG and IN_LOCAL_MEMORY.
#if BITS == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double Real;
#else
typedef float Real;
#endif

#if IN_LOCAL_MEMORY
#define MEMORY __local
#else
#define MEMORY __global
#endif

typedef struct {
  Real prior[LARGEST_SET * LARGEST_SET];
  Real posterior[LARGEST_SET * LARGEST_SET];
  Real prior_weight[LARGEST_SET + 1];
  Real posterior_weight[LARGEST_SET + 1];
  Real constant_term[LARGEST_SET + 1];
} Inputs;

// Laplace's expansion along the last of the first rows of `key`, for the given columns.
#define AT(row, column) matrix[key[row] * LARGEST_SET + key[column]]
#define MINOR2(a, b) (AT(1, b) * AT(0, a) - AT(1, a) * AT(0, b))
#define MINOR3(a, b, c) \
  (AT(2, c) * MINOR2(a, b) - AT(2, b) * MINOR2(a, c) + AT(2, a) * MINOR2(b, c))
#define MINOR4(a, b, c, d)                                                                \
  (AT(3, d) * MINOR3(a, b, c) - AT(3, c) * MINOR3(a, b, d) + AT(3, b) * MINOR3(a, c, d) - \
   AT(3, a) * MINOR3(b, c, d))

Real determinant(MEMORY const Real* matrix, const int* key, int size) {
  if (size == 1) return AT(0, 0);
  if (size == 2) return MINOR2(0, 1);
  if (size == 3) return MINOR3(0, 1, 2);
  if (size == 4) return MINOR4(0, 1, 2, 3);
  return AT(4, 4) * MINOR4(0, 1, 2, 3) - AT(4, 3) * MINOR4(0, 1, 2, 4) +
         AT(4, 2) * MINOR4(0, 1, 3, 4) - AT(4, 1) * MINOR4(0, 2, 3, 4) +
         AT(4, 0) * MINOR4(1, 2, 3, 4);
}

Real term(MEMORY const Inputs* inputs, const int* key, int size) {
  if (size == 0) return 0;
  const Real prior = determinant(inputs->prior, key, size);
  const Real posterior = determinant(inputs->posterior, key, size);
  return inputs->prior_weight[size] * (WITH_LOG ? log(prior) : prior) -
         inputs->posterior_weight[size] * (WITH_LOG ? log(posterior) : posterior);
}

__kernel void score_structures(__global const Inputs* given, __global const Real* structures,
                               int count, int size, __global Real* scores) {
#if IN_LOCAL_MEMORY
  __local Inputs copy;
  for (int i = get_local_id(0); i < sizeof(Inputs) / sizeof(Real); i += get_local_size(0))
    ((__local Real*)&copy)[i] = ((__global const Real*)given)[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  __local const Inputs* const inputs = &copy;
#else
  __global const Inputs* const inputs = given;
#endif
  for (int structure = get_global_id(0); structure < count; structure += get_global_size(0)) {
    Real score = 0;
    for (int node = 0; node < size; ++node) {
      int key[LARGEST_SET];
      int parents = 0;
      for (int other = 0; other < size; ++other) {
        if (structures[(structure * size + node) * size + other] != 0) key[parents++] = other;
      }
      key[parents] = node;
      score += inputs->constant_term[parents + 1] + term(inputs, key, parents + 1) -
               term(inputs, key, parents);
    }
    scores[structure] = score;
  }
}
