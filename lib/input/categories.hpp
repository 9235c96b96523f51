#pragma once

#include <string_view>

namespace quadrat {

/// Returns the number that stands for a category of --categorical. It follows from the text alone,
/// so two files agree on it without being read together. Two texts share one with a chance of
/// 2^-52.
double code_of_category(std::string_view text);

}  // namespace quadrat
