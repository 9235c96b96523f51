// Holds the promises that the core makes to any program that links it.

#include <sys/wait.h>
#include <unistd.h>

#include <future>

#include "core/quadrat.hpp"
#include "core/series/generators.hpp"
#include "support/helpers.hpp"
#include "support/paths.hpp"

namespace quadrat {
namespace {

using Call = std::function<Record(Context&)>;

TableView walk(Index length, Index seed = 0) {
  return table_in_memory({generate({.generator = Generator::walk, .length = length, .seed = seed})},
                         "walk");
}

TableView model(Index variables, double degree) {
  return table_in_memory({generate({.generator = Generator::linear_gaussian,
                                    .length = 2000,
                                    .variables = variables,
                                    .degree = degree}),
                          variables},
                         "model");
}

std::string all_four(const DeviceOptions& request) {
  Context context(request);
  return to_json({rqa::analyse({walk(3000)}, {.rate = 0.1}, context).summary,
                  mp::analyse({walk(3000)}, {.window = 50}, context).discords,
                  dtw::analyse({walk(100'000), walk(50, 1)}, {.band = 0.1}, context).summary,
                  bccd::analyse({model(12, 3)}, {}, context).adjacency});
}

class Core : public test::OnEveryPath {
 protected:
  /// The narrower SIMD targets would add nothing here.
  static bool is_tested() {
    return GetParam().simd_target == 0 || GetParam().label == test::all_paths()[1].label;
  }
};
QUADRAT_ON_EVERY_PATH(Core);

TEST_P(Core, TwoThreadsMayCallItAtOnce) {
  if (!is_tested() || GetParam().device == "reference") return;
  const DeviceOptions request{GetParam().device, 2};
  auto other = std::async(std::launch::async, all_four, request);
  const std::string own = all_four(request);
  EXPECT_EQ(other.get(), own);
  EXPECT_EQ(all_four({"cpu", 1}), own);
}

std::vector<Call> long_calls() {
  return {
      [](Context& context) {
        return rqa::analyse({walk(20'000)}, {.radius = 1, .image = 0}, context).summary;
      },
      [](Context& context) { return mp::analyse({walk(20'000)}, {.window = 50}, context).summary; },
      [](Context& context) {
        return dtw::analyse({walk(100'000), walk(500, 1)},
                            {.band = 0.1, .threshold = 1e9, .tile = 2000}, context)
            .summary;
      },
      [](Context& context) { return bccd::analyse({model(60, 6)}, {}, context).summary; }};
}

TEST_P(Core, ARequestToStopEndsEachAnalysisBeforeItsNextPieceOfWork) {
  if (!is_tested()) return;
  for (const Call& call : long_calls()) {
    const std::stop_source source;
    Index later_reports = 0;
    Context context({GetParam().device, 1});
    context.stop = source.get_token();
    context.on_progress = [&](Index, Index) { later_reports += source.request_stop() ? 0 : 1; };
    EXPECT_THROW(call(context), Cancelled);
    EXPECT_EQ(later_reports, 1) << "only the end of the pass may follow";
  }
}

TEST(Fork, AChildComputesOnTheCpuAndIsToldThatItHasNoOpenCl) {
  const std::string expected = all_four({"cpu", 3});
  list_devices();
  const pid_t child = fork();
  if (child == 0) {
    alarm(120);
    const bool is_refused = testing::Value([] { all_four({"opencl"}); }, test::refuses("forked"));
    _exit(is_refused && all_four({"auto", 3}) == expected ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_EQ(all_four({"cpu", 3}), expected);
}

TEST(Context, GetsTheNotesAndTheProgress) {
  std::vector<double> values = generate({.generator = Generator::walk, .length = 5000});
  values[7] = std::numeric_limits<double>::infinity();
  std::vector<std::string> notes;
  std::vector<double> shares;
  Context context({"cpu"});
  context.on_note = [&](std::string_view text) { notes.emplace_back(text); };
  context.on_progress = [&](Index done, Index total) {
    shares.push_back(static_cast<double>(done) / static_cast<double>(total));
  };
  EXPECT_EQ(mp::analyse({view(values)}, {.window = 10}, context).summary.at("no_match"), 8);
  EXPECT_THAT(notes, testing::ElementsAre(testing::HasSubstr("1 of its 5000 values are missing")));
  ASSERT_GT(shares.size(), 3);
  EXPECT_TRUE(shares.front() == 0 && shares.back() == 1 && std::ranges::is_sorted(shares));
}

TEST(Context, TheCpuTakesOverOnlyFromADeviceThatWasNotAskedFor) {
  const auto attempts_on = [](const std::string& device) {
    Context context({device, 1});
    int attempts = 0;
    return context.on_device(1e6, [&] {
      if (++attempts == 1) throw DeviceError("it is out of memory");
      return std::pair(attempts, context.device.name);
    });
  };
  EXPECT_EQ(attempts_on("auto"), std::pair(2, std::string("cpu")));
  EXPECT_THROW(attempts_on("opencl"), DeviceError);
}

TEST(Parameters, AreCheckedByTheCoreItself) {
  Context context;
  const TableView series = walk(100);
  EXPECT_THAT([&] { rqa::analyse({series}, {.dimension = 0, .radius = 1}, context); },
              test::refuses("--dimension 0", "from 1"));
  EXPECT_THAT([&] { rqa::analyse({series}, {.radius = std::nan("")}, context); },
              test::refuses("--radius"));
  EXPECT_THAT([&] { rqa::analyse({series}, {}, context); }, test::refuses("give either --radius"));
  EXPECT_THAT([&] { mp::analyse({series}, {.window = 2}, context); },
              test::refuses("--window 2", "from 3"));
  EXPECT_THAT([&] { mp::analyse({series}, {.window = 5, .fraction = 0}, context); },
              test::refuses("--fraction", "above 0"));
  EXPECT_THAT([&] { dtw::analyse({series, series}, {.band = -1}, context); },
              test::refuses("--band"));
  EXPECT_THAT([&] { bccd::analyse({model(3, 1)}, {.max_size = 6}, context); },
              test::refuses("--max-size 6"));
  EXPECT_THAT([] { view(std::vector<double>(7), 2); }, test::refuses("do not divide into rows"));
  context.request.threads = 0;
  EXPECT_THAT([&] { mp::analyse({series}, {.window = 5}, context); }, test::refuses("--threads 0"));
}

TEST(Parameters, AnEmptyArrayIsRefused) {
  Context context;
  const TableView empty = view({});
  EXPECT_THROW(rqa::analyse({empty}, {.radius = 1}, context), InputError);
  EXPECT_THROW(mp::analyse({empty}, {.window = 5}, context), InputError);
  EXPECT_THROW(dtw::analyse({empty, empty}, {.band = 0}, context), InputError);
  EXPECT_THROW(bccd::analyse({view({}, 3)}, {}, context), InputError);
}

template <class Parameters>
void expect_round_trips(const Parameters& valid = {}) {
  for (std::size_t i = 0; i < Parameters().fields().size(); ++i) {
    Parameters parameters = valid;
    const Field field = parameters.fields()[i];
    Record value = field.type == Field::Type::text
                       ? Record("a:b")
                       : Record(static_cast<Index>(std::ceil(field.rules.min)) + 1);
    if (field.type == Field::Type::real) value = std::min(field.rules.min + 1, field.rules.max);
    if (field.type == Field::Type::choice) value = field.schema().at("enum").back();
    field.assign(value);
    EXPECT_EQ(field.value(), value) << field.name;
    const Record stored = to_record(parameters);
    EXPECT_EQ(stored.contains(field.name), field.rules.role != Role::execution) << field.name;

    EXPECT_EQ(to_record(from_record<Parameters>(stored)), stored) << field.name;
  }
}

TEST(Fields, EachIsStoredAndReadBackUnlessItChangesOnlyTheSpeed) {
  expect_round_trips<rqa::Parameters>();
  expect_round_trips<mp::Parameters>({.window = 3});
  expect_round_trips<dtw::Parameters>();
  expect_round_trips<bccd::Parameters>();
}

}  // namespace
}  // namespace quadrat
