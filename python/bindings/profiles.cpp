#include "profiles.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include "call.hpp"
#include "core/mp/analysis.hpp"
#include "core/mp/stream.hpp"
#include "files/mp.hpp"
#include "values.hpp"

namespace quadrat::python {
namespace {

template <class Element>
using Contiguous = nb::ndarray<const Element, nb::c_contig, nb::device::cpu>;

nb::object as_python(Arrays arrays) {
  return to_python(Document{.arrays = std::move(arrays)})["arrays"];
}

/// The arrays are by window, level and rank.
nb::object as_python(mp::Neighbours neighbours) {
  const std::vector<Index> shape{neighbours.windows.size(), neighbours.depth.levels,
                                 neighbours.depth.ranks};
  Arrays arrays;
  arrays["distance"] = {std::move(neighbours.distances), shape};
  arrays["index"] = {std::move(neighbours.indices), shape};
  return as_python(std::move(arrays));
}

void start_stream(mp::Stream* stream, const nb::dict& result, std::optional<Index> limit) {
  Document document = to_document(result);
  TableView series = decoding("the result", [&] { return mp::series_in(document); });
  series.time = take_timelines(document.arrays).first;
  new (stream) mp::Stream(mp::to_partial_result(std::move(document), "the result"), series, limit);
}

nb::object kept_neighbours(const mp::Stream& stream, bool left, bool right) {
  mp::Neighbours part(stream.windows(), stream.left().depth);
  if (left) part.merge(stream.left());
  if (right) part.merge(stream.right());
  return as_python(std::move(part));
}

/// Appends rows, and writes each new window's distances from its past.
void append_rows(mp::Stream& stream, const Contiguous<double>& rows,
                 const nb::ndarray<double, nb::c_contig, nb::device::cpu>& scores) {
  stream.append({rows.data(), rows.size()});
  const std::vector<double>& distances = stream.left().distances;
  if (scores.size() > distances.size()) throw InputError("there are more scores than windows");
  std::ranges::copy(std::span(distances).last(scores.size()), scores.data());
}

class DistanceMatrix {
 public:
  DistanceMatrix(const Contiguous<double>& series, const std::optional<Contiguous<double>>& against,
                 const nb::dict& parameters)
      : problem_({copy_of(series), against ? std::optional(copy_of(*against)) : std::nullopt},
                 from_record<mp::Parameters>(to_record(parameters))) {}

  /// Returns the distance of each pair of windows in each channel.
  nb::object cells(const Contiguous<Index>& rows, const Contiguous<Index>& columns) {
    const Index channels = problem_.channel_count();
    const auto count = static_cast<Index>(std::min(rows.size(), columns.size()));
    const Range all_rows{0, problem_.row_count()};
    const Range all_columns{0, problem_.column_count()};
    std::vector<double> distances(count * channels);
    if (!pair_) pair_.emplace(problem_, all_rows, all_columns, threads_for(all_columns.size()));
    without_gil([&] {
      for_each_range(count, threads_for(count), [&](Range part) {
        for (Index k = part.begin; k < part.end; ++k) {
          if (!all_rows.contains(rows.data()[k]) || !all_columns.contains(columns.data()[k]))
            throw InputError("a window's index is out of range");
          pair_->measure(rows.data()[k], columns.data()[k],
                         std::span(distances).subspan(k * channels, channels));
        }
      });
    });
    return as_python({{"distance", as_matrix(std::move(distances), channels)}})["distance"];
  }

  /// Returns the neighbours of the rows and of the columns on some diagonals, which ascend.
  [[nodiscard]] nb::tuple diagonals(const Contiguous<Index>& offsets, Call& call) const {
    mp::Region region = mp::whole_region(problem_);
    std::vector<Range> wanted;
    for (const Index offset : std::span(offsets.data(), offsets.size())) {
      if (wanted.empty() || wanted.back().end != offset) wanted.push_back({offset, offset});
      ++wanted.back().end;
    }
    for (const Range all : std::exchange(region.diagonals, {}))
      mp::add_overlaps(wanted, all, region.diagonals);
    mp::PartialProfile found = mp::empty_profile(problem_.row_count(), true, problem_.depth());
    without_gil([&] {
      Context context;
      const CancellationScope scope(call.watch(context));
      context.choose_device(0);
      found.merge(mp::compute_region(problem_, region, context));
    });
    return nb::make_tuple(as_python(std::move(found.of_rows)),
                          as_python(std::move(found.of_columns)));
  }

 private:
  static TableView copy_of(const Contiguous<double>& values) {
    const auto columns = static_cast<Index>(values.ndim() > 1 ? values.shape(1) : 1);
    return table_in_memory(view({values.data(), values.size()}, columns).load(), "the series");
  }

  /// Starting threads would cost little work more than they save.
  [[nodiscard]] int threads_for(Index windows) const {
    return windows * problem_.parameters.window < 1 << 20 ? 1 : default_threads();
  }

  mp::Problem problem_;
  std::optional<mp::ChannelPair> pair_;
};

}  // namespace

void define_profiles(nb::module_& module) {
  nb::class_<mp::Stream>(module, "Stream")
      .def("__init__", start_stream, nb::arg("result"), nb::arg("limit").none())
      .def("append", append_rows)
      .def("windows",
           [](const mp::Stream& stream) {
             return std::pair(stream.windows().begin, stream.windows().end);
           })
      .def("neighbours", kept_neighbours);
  nb::class_<DistanceMatrix>(module, "DistanceMatrix")
      .def(nb::init<const Contiguous<double>&, const std::optional<Contiguous<double>>&,
                    const nb::dict&>(),
           nb::arg("series"), nb::arg("against").none(), nb::arg("parameters"))
      .def("cells", &DistanceMatrix::cells)
      .def("diagonals", &DistanceMatrix::diagonals);
}

}  // namespace quadrat::python
