#pragma once

#include "core/mp/recurrence.hpp"

namespace quadrat::mp::cpu {

/// Offers the neighbours in a strip as join() does, at about half the speed. Its errors shrink with
/// the distances, so it also ranks windows that are all but equal, such as those of a running
/// total.
void join_by_differences(Side& rows, Side& columns, const Strip& strip);

}  // namespace quadrat::mp::cpu
