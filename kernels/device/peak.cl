// Nothing but multiply-adds of PRECISION bits, in SUMS independent chains.

#if PRECISION == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
#else
typedef float real;
#endif

kernel void multiply_and_add(int rounds, float factor, global float* totals) {
  real sums[SUMS];
  for (int s = 0; s < SUMS; ++s) sums[s] = get_global_id(0) + s;
#pragma unroll 16
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int s = 0; s < SUMS; ++s) sums[s] = fma(sums[s], (real)factor, (real)factor);
  }
  real total = 0;
  for (int s = 0; s < SUMS; ++s) total += sums[s];
  totals[get_global_id(0)] = total;
}
