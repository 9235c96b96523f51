#pragma once

#include <string_view>

#include "io/record.hpp"
#include "rqa/parameters.hpp"

/// Parameters as files hold them. One that only some analyses have is left out at its default.
namespace quadrat::rqa {

/// A digest shows that a file is as it was written, not that its writer was sound.
void require_in_range(bool condition, std::string_view what);

Delays to_delays(const Record& parameters);

Record describe(const MatrixParameters& matrix);
MatrixParameters to_matrix(const Record& parameters);

/// A result has all of its minimum lengths; a shard only those that the user chose.
Record describe(const LineParameters& lines, bool is_result);
LineParameters to_line_parameters(const Record& parameters);

/// Of one that has been fitted.
Record describe(const Neighbourhood& fitted);
Neighbourhood to_neighbourhood(const Record& parameters);

}  // namespace quadrat::rqa
