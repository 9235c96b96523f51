// The collector that keeps the nearest neighbour of each window, as in lib/core/mp/collector.hpp.
// The kernels of join.cl touch the keys only through these two functions.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

// Other groups lower a key meanwhile, and an old value does no harm. GPUs load it in one piece; the
// standard promises that only of an atomic operation.
ulong key_to_beat(global ulong* keys, int window) {
#if PLAIN_READS
  return *(volatile global ulong*)&keys[window];
#else
  return atom_or(&keys[window], 0UL);
#endif
}

void offer(global ulong* keys, int window, double distance, int partner) {
  atom_min(&keys[window], ((ulong)(long)(distance * (1 << UNIT_BITS)) << INDEX_BITS) | partner);
}
