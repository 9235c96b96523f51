// Keeps the RANKS nearest neighbours of each window as the keys of lib/core/mp/keys.hpp.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

#define NO_NEIGHBOUR ULONG_MAX

// Other groups lower a key meanwhile, and an old value does no harm. GPUs load it in one piece; the
// standard promises that only of an atomic operation.
ulong key_to_beat(global ulong* keys, long list) {
#if PLAIN_READS
  return *(volatile global ulong*)&keys[list * RANKS + RANKS - 1];
#else
  return atom_or(&keys[list * RANKS + RANKS - 1], 0UL);
#endif
}

ulong make_key(double distance, int partner) {
  return ((ulong)(long)(distance * (1 << UNIT_BITS)) << INDEX_BITS) | partner;
}

double distance_of(ulong key) {
  return (key >> INDEX_BITS) * (1.0 / (1 << UNIT_BITS));
}

// Each rank keeps the lesser of two keys and passes the other on, so a list stays in order without
// a lock. With several ranks, no neighbour may be offered twice.
void offer_key(global ulong* keys, long list, ulong key) {
  for (int rank = 0; rank < RANKS && key != NO_NEIGHBOUR; ++rank)
    key = max(key, atom_min(&keys[list * RANKS + rank], key));
}
