// The arithmetic of Comparison, on the bits of its numbers. Those of a distance are ordered like
// integers. Without float64, a device gets the same bits from integer operations.
//
// PRECISION      32 or 64
// HAS_FLOAT64    whether the device has it
// SQUARES, SUMS  the metric: whether terms are squares or magnitudes, and added or maximised

#pragma OPENCL FP_CONTRACT OFF

#if PRECISION == 32
typedef uint Key;
#define MAGNITUDE_OF_DIFFERENCE(a, b) as_uint(fabs(as_float(a) - as_float(b)))
#define SQUARE(a) as_uint(as_float(a) * as_float(a))
#define SUM(a, b) as_uint(as_float(a) + as_float(b))

#elif HAS_FLOAT64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef ulong Key;
#define MAGNITUDE_OF_DIFFERENCE(a, b) as_ulong(fabs(as_double(a) - as_double(b)))
#define SQUARE(a) as_ulong(as_double(a) * as_double(a))
#define SUM(a, b) as_ulong(as_double(a) + as_double(b))

#else
typedef ulong Key;
#define SIGN (1UL << 63)
#define INFINITE (2047UL << 52)
#define MAGNITUDE_OF_DIFFERENCE(a, b) combined((a) & ~SIGN, (b) & ~SIGN, (((a) ^ (b)) & SIGN) == 0)
#define SQUARE(a) squared(a)
#define SUM(a, b) combined(a, b, false)

// A number is its mantissa times 2 to the power of its exponent less 1075.
int exponent_of(ulong bits) {
  return max((int)(bits >> 52), 1);
}

ulong mantissa_of(ulong bits) {
  return bits - ((ulong)(exponent_of(bits) - 1) << 52);
}

// The lowest bit remembers whether any were lost.
ulong shifted(ulong mantissa, int places) {
  return places > 63 ? mantissa != 0 : (mantissa >> places) | (mantissa << (63 - places) << 1 != 0);
}

// Rounds to the nearest, and ties to even.
ulong rounded(ulong mantissa, int exponent) {
  if (mantissa == 0) return 0;
  const int zeros = clz(mantissa);
  exponent += 11 - zeros;
  if (exponent >= 2047) return INFINITE;
  mantissa = shifted(mantissa << zeros, max(1 - exponent, 0));
  const ulong bits = ((ulong)max(exponent - 1, 0) << 52) + (mantissa >> 11);
  return bits + ((mantissa & 0x7ff) + (bits & 1) > 0x400);
}

ulong combined(ulong a, ulong b, bool subtracts) {
  const ulong larger = max(a, b), smaller = min(a, b);
  if (larger >= INFINITE) return INFINITE;
  const ulong x = mantissa_of(larger) << 10;
  const ulong y = shifted(mantissa_of(smaller) << 10, exponent_of(larger) - exponent_of(smaller));
  return rounded(subtracts ? x - y : x + y, exponent_of(larger) - 10);
}

ulong squared(ulong a) {
  if (a == 0 || a >= INFINITE) return a;
  const int zeros = clz(mantissa_of(a));
  const ulong x = mantissa_of(a) << zeros;
  return rounded(mul_hi(x, x) | (x * x != 0), 2 * (exponent_of(a) - zeros) + 64 - 1075);
}
#endif

// Returns the distance with the term of one more component.
Key exact_step(Key distance, Key a, Key b) {
  const Key gap = MAGNITUDE_OF_DIFFERENCE(a, b);
  const Key term = SQUARES ? SQUARE(gap) : gap;
  return SUMS ? SUM(distance, term) : max(distance, term);
}
