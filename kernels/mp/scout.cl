// Offers the cells of a few single diagonals, from the samples. Without such a start, every cell
// of the first strips in float64 would take the slow path. It follows nearest.cl and join.cl.
kernel void scout(global const Strip* strips, global int* budgets, Constants constants,
                  SIDE_PARAMETERS(a), SIDE_PARAMETERS(b)) {
  const Side a = SIDE(a), b = SIDE(b);
  const Strip strip = strips[get_global_id(1)];
  if (get_global_id(0) >= strip.rows.y - strip.rows.x) return;
  const int i = strip.rows.x + get_global_id(0);
  const int j = i + strip.diagonals.x;
  if (a.inverse_norms[i] == 0 || b.inverse_norms[j] == 0) return;
  const double distance = distance_from_samples(a, i, b, j, constants.window);
  offer(a.keys, i, distance, j);
  if (b.keys != 0) offer(b.keys, j, distance, i);
}
