// Narrows the intervals of the cells on a shortlist, so that few are left for the host to confirm.
// It follows shortlist.cl.

// Returns an interval for 1 - correlation from the difference of the normalised windows. Unlike a
// covariance, that errs the less the nearer they are.
//
// Let u be the unit roundoff, N a window's norm and R its mean times the root of its length m.
// Rounding the samples and the mean moves the window by at most u (2 R + N). Centring it and
// dividing it by N leave its unit vector within u (2 R / N + 4). The length of the difference is
// then right to (m / 2 + 8) u of itself. Twice these errors also cover those of second order.
float2 refined_interval(Side a, int i, Side b, int j, int window) {
  global const float *x = a.samples + i, *y = b.samples + j;
  const float2 means = (float2)(a.means[i], b.means[j]);
  const float2 scales = (float2)(a.inverse_norms[i], b.inverse_norms[j]);
  float squares = 0;
#pragma unroll 8
  for (int k = 0; k < window; ++k) {
    const float2 values = ((float2)(x[k], y[k]) - means) * scales;
    squares = fma(values.x - values.y, values.x - values.y, squares);
  }
  const float gap = sqrt(squares);
  const float offsets = sqrt((float)window) * dot(fabs(means), scales);
  const float error = 0x1p-23f * (2 * offsets + 8 + (window / 2 + 8) * gap);
  const float2 ends = (float2)(fmax(gap - error, 0.0f), gap + error);
  return fmin(ends * ends / 2, 3.0f);
}

kernel void refine_favourites(int2 windows, Constants constants, SIDE_PARAMETERS(a),
                              SIDE_PARAMETERS(b)) {
  if (get_global_id(0) >= windows.y - windows.x) return;
  const Side a = SIDE(a), b = SIDE(b);
  const int window = windows.x + get_global_id(0);
  const ulong entry = a.favourites[window];
  if (!(least_of_entry(entry) <= bound_of(a, window))) return;
  const float2 interval = refined_interval(a, window, b, (uint)entry, constants.window);
  a.favourites[window] = max(entry, upsample(as_uint(interval.x), (uint)entry));
  atomic_min(&a.bounds[window], as_int(interval.y));
}

// Offers former rivals again. Those that are still rivals go to the side's new list.
kernel void refine_rivals(int2 places, Constants constants, SIDE_PARAMETERS(a), SIDE_PARAMETERS(b),
                          global const ulong2* former, global int* budget) {
  if (get_global_id(0) >= places.y - places.x) return;
  const Side a = SIDE(a), b = SIDE(b);
  const ulong2 rival = former[places.x + get_global_id(0)];
  if (least_of_entry(rival.y) > bound_of(a, rival.x)) return;
  const float2 interval = refined_interval(a, rival.x, b, (uint)rival.y, constants.window);
  offer(a, rival.x, (uint)rival.y, fmax(interval.x, least_of_entry(rival.y)), interval.y, constants,
        budget);
}
