#include <cmath>
#include <limits>

#include "core/rqa/engine.hpp"
#include "core/rqa/measures.hpp"
#include "core/rqa/tiling.hpp"
#include "core/rqa/trajectories.hpp"
#include "support/helpers.hpp"

namespace quadrat::rqa {
namespace {

TEST(Embedding, NeedsOneWholeVector) {
  EXPECT_EQ(embed({.values = {1, 2, 3, 4, 5}}, {3, 2}, "a.txt").vectors(), 1);
  EXPECT_THAT([] { embed({.values = {1, 2, 3, 4}}, {3, 2}, "a.txt"); },
              test::refuses("a.txt", "4 values", "needs 5"));
}

TEST(Embedding, NamesTheFirstMissingRowAsTheFileCountsIt) {
  const Table table{.values = {1, std::numeric_limits<double>::quiet_NaN(), 3}, .first_row = 10};
  EXPECT_THAT([&] { embed(table, {}, "a.txt"); }, test::refuses("row 11"));
}

TEST(Embedding, InterpolatesAndNormalisesEachColumn) {
  const double gap = std::nan("");
  const Table table{{gap, 5, 1, 5, gap, gap, gap, 5, 7, gap}, 2};
  EXPECT_THAT(embed(table, {}, "", {Missing::interpolate}).samples,
              testing::ElementsAre(1, 5, 1, 5, 3, 5, 5, 5, 7, 5));
  const Embedding skipping = embed(table, {}, "", {Missing::skip, true});
  EXPECT_THAT(skipping.whole_vectors(), testing::ElementsAre(false, true, false, false, false));
  EXPECT_THAT((std::array{skipping.samples[2], skipping.samples[8], skipping.samples[3]}),
              testing::ElementsAre(-1, 1, 0));
  EXPECT_THAT([&] { embed(table, {2, 1}, "a.txt", {Missing::skip}); },
              test::refuses("a.txt", "every vector"));
}

TEST(Diameter, IsTheDiagonalOfTheVectorsBoundingBox) {
  // The first components span 3, the second ones 4; the series as a whole spans 14.
  const Embedding embedding{{0, 3, 10, 14}, {2, 2}};
  EXPECT_EQ(diameter(embedding, embedding, Metric::euclidean), 5);
  EXPECT_EQ(diameter(embedding, embedding, Metric::manhattan), 7);
  EXPECT_EQ(diameter(embedding, embedding, Metric::maximum), 4);
  EXPECT_EQ(Problem({embedding}, {.radius_fraction = 0.5}).matrix.parameters.radius, 2.5);
  const Embedding huge{{0, 3e200, 0, 4e200}, {2, 2}};
  EXPECT_DOUBLE_EQ(diameter(huge, huge, Metric::euclidean), 5e200);
  EXPECT_EQ(diameter(embedding, {{-2, 16, 11}, {2, 2}}, Metric::manhattan), 5 + 4);
}

TEST(Bands, CoverTheRowsOnceAndShareTheTriangleEvenly) {
  constexpr Index kVectors = 1'000'003;
  constexpr Index kShards = 37;
  Index next = 0;
  for (Index index = 0; index < kShards; ++index) {
    const Range band = region_of({index, kShards}, {kVectors, kVectors}).rows;
    EXPECT_EQ(band.begin, next);
    next = band.end;
    const Index doubled_area = band.size() * (2 * kVectors - band.begin - band.end);
    EXPECT_NEAR(static_cast<double>(doubled_area * kShards) / kVectors / kVectors, 1, 1e-3);
  }
  EXPECT_EQ(next, kVectors);
}

TEST(Tiling, CountsBillionsOfTiles) {
  const Tiling tiles({{0, 100'000}, {0, 100'000}}, 1, true);
  EXPECT_EQ(tiles.size(), 5'000'050'000);
  EXPECT_EQ(tiles[tiles.size() - 2].rows, (Range{99'998, 99'999}));
  EXPECT_EQ(tiles[tiles.size() - 2].columns, (Range{99'999, 100'000}));
}

Histogram histogram(std::initializer_list<Histogram::Bin> bins) {
  Histogram result;
  for (const auto [length, count] : bins) result.add(length, count);
  return result;
}

Record manual_example(const Parameters& parameters) {
  const Histograms histograms{histogram({{1, 20}, {2, 4}, {3, 2}}),
                              histogram({{1, 27}, {2, 4}, {3, 2}, {4, 1}}),
                              histogram({{1, 10}, {2, 19}, {3, 4}, {4, 1}, {6, 2}})};
  return measures({.histograms = histograms, .points = 45}, {11, 11}, 121, parameters);
}

TEST(Measures, AreThoseOfThePyRqaManual) {
  const Record found = manual_example({});
  const Record expected = {
      {"RR", 0.371901},   {"DET", 0.411765},   {"L", 2.333333},     {"Lmax", 3},
      {"DIV", 0.333333},  {"ENTR", 0.636514},  {"LAM", 0.4},        {"TT", 2.571429},
      {"Vmax", 4},        {"VENTR", 0.9557},   {"W", 2.538462},     {"Wmax", 6},
      {"WDIV", 0.166667}, {"WENTR", 0.839796}, {"DET_RR", 1.10719}, {"LAM_DET", 0.971429}};
  for (const auto& [key, value] : expected.items()) EXPECT_NEAR(found[key], value, 1e-6) << key;
  EXPECT_EQ(found["Wmode"], 2);
}

TEST(Measures, MinimumLengthsLeaveTheMaximaAlone) {
  const Record found = manual_example({.min_diagonal = 4, .min_vertical = 3, .min_white = 4});
  EXPECT_EQ(found["DET"], 0.0);
  EXPECT_EQ(found["Lmax"], 3);
  for (const char* key : {"L", "ENTR", "LAM_DET"})
    EXPECT_TRUE(std::isnan(found[key].get<double>())) << key;
  EXPECT_EQ(found["LAM"], 10.0 / 45);
  EXPECT_EQ(found["Wmode"], 6);
}

TEST(Tiles, FitAnOrdinaryCard) {
  constexpr Index kGiB = Index{1} << 30;
  EXPECT_EQ(opencl::fitting_edge(65536, {3, 5}, 20 * kGiB, 80 * kGiB), 65536);
  // Three queues would take 1.5 GiB.
  EXPECT_EQ(opencl::fitting_edge(65536, {3, 5}, 2 * kGiB, 2 * kGiB), 32768);
  EXPECT_EQ(opencl::fitting_edge(65536, {3, 100}, 20 * kGiB, 80 * kGiB), 16384);
}

}  // namespace
}  // namespace quadrat::rqa
