// Turns the samples of a block into float32, without using float64. A segment is a stretch of
// windows that share a sample, their anchor. Each segment gets its own copy of its samples, less
// the anchor and scaled by a power of two, so that neither an offset nor a spike elsewhere costs
// any digits.
//
// The host defines ITEMS, the work-items of a group, and CHANNELS. Samples come row by row, and all
// else channel by channel.
#pragma OPENCL FP_CONTRACT OFF

#define LARGEST_VALUE 0x1p50f
// A difference that is not 0 stays at least this large, and so does not square to 0.
#define LEAST_VALUE 0x1p-60f

// These are the bits of float64.
typedef struct {
  ulong centre, flat_tolerance;
} Channel;

// This holds for all queries of a group.
typedef struct {
  // A raw sample's value is its difference from the centre times 2 to this power.
  int exponent;
  int size, band, corner, is_raw, segment_windows;
  // The values of one channel lie this far from those of the next.
  int stride;
  // There are so many queries, and room for so many survivors.
  int count, room;
} Query;

// It stands for the sum of its parts times 2 to the power of its exponent.
typedef struct {
  float2 parts;
  int exponent;
} Difference;

int exponent_of(ulong bits) {
  return max((int)(bits >> 52) & 2047, 1);
}

// Returns the number in units of 2 to the power of this exponent less 1084.
long fixed_point(ulong bits, int exponent) {
  const long mantissa = (bits & LONG_MAX) - ((ulong)(exponent_of(bits) - 1) << 52);
  const long size = (mantissa << 9) >> min(exponent - exponent_of(bits), 63);
  return (long)bits < 0 ? -size : size;
}

// It is right to 48 bits, and NaN if either sample is missing.
Difference difference_of(ulong a, ulong b) {
  const int exponent = max(exponent_of(a), exponent_of(b));
  if (exponent == 2047) return (Difference){(float2)NAN, 0};
  const long whole = fixed_point(a, exponent) - fixed_point(b, exponent);
  const float high = whole;
  return (Difference){(float2)(high, whole - convert_long_sat(high)), exponent - 1084};
}

// A group takes one channel of a segment of the windows from `begin` to `end`. `remainders` has
// what rounding has taken from the values, which the windows' moments need.
kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void centre(
    global const ulong* restrict samples, int begin, int end, Query query,
    global const Channel* restrict channels, global float* restrict values,
    global float* restrict remainders, global int* restrict exponents) {
  local int largest;
  const int item = get_local_id(0), segment = get_group_id(0), c = get_group_id(1);
  const int first = begin + segment * query.segment_windows;
  const int count = min(query.segment_windows, end - first) + query.size - 1;
  const ulong anchor =
      query.is_raw ? channels[c].centre : samples[(first + query.size - 1) * CHANNELS + c];

  int own_largest = -2000;
  if (item == 0) largest = own_largest;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int k = item; k < count; k += ITEMS) {
    const Difference difference = difference_of(samples[(first + k) * CHANNELS + c], anchor);
    if (fabs(difference.parts.x) > 0)
      own_largest = max(own_largest, difference.exponent + ilogb(difference.parts.x));
  }
  atomic_max(&largest, own_largest);
  barrier(CLK_LOCAL_MEM_FENCE);
  // This leaves room for the square of a window's sum.
  const int exponent = query.is_raw ? query.exponent : 30 - largest;
  if (item == 0) exponents[segment * CHANNELS + c] = exponent;

  for (int k = item; k < count; k += ITEMS) {
    const Difference difference = difference_of(samples[(first + k) * CHANNELS + c], anchor);
    // Oclgrind scales a vector wrongly by a single exponent.
    float2 parts = ldexp(difference.parts, (int2)(difference.exponent + exponent));
    const float kept = clamp(fabs(parts.x), LEAST_VALUE, LARGEST_VALUE);
    if (fabs(difference.parts.x) > 0 && kept != fabs(parts.x))
      parts = (float2)(copysign(kept, difference.parts.x), 0);
    const int place = c * query.stride + segment * (query.segment_windows + query.size - 1) + k;
    values[place] = parts.x;
    remainders[place] = parts.y;
  }
}

// These keep a number as the sum of two floats, which has 46 bits or more (Dekker, 1971).
float2 sum_of(float2 a, float2 b) {
  const float high = a.x + b.x;
  const float share = high - a.x;
  const float low = ((a.x - (high - share)) + (b.x - share)) + (a.y + b.y);
  const float total = high + low;
  return (float2)(total, low - (total - high));
}

float2 product_of(float2 a, float2 b) {
  const float high = a.x * b.x;
  return (float2)(high, fma(a.x, b.y, fma(a.y, b.x, fma(a.x, b.x, -high))));
}
