// Runs all four analyses on arrays, and links nothing of Quadrat but its core.
#include <iostream>
#include <random>

#include "core/quadrat.hpp"

int main() try {
  using namespace quadrat;
  std::vector<double> wave;
  std::vector<double> chain;  // 0 -> 1 -> 2, row by row
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the output is to be repeatable
  for (int i = 0; i < 6000; ++i) {
    wave.push_back(std::sin(i / 10.0) + 1e-11 * static_cast<double>(random()) +
                   (i == 1500 ? 2 : 0));
    chain.push_back(static_cast<double>(random()) + (i % 3 == 0 ? 0 : chain.back()));
  }
  const TableView series = view(wave);
  const TableView query = view(std::span(wave).subspan(300, 60));

  Context context;
  const auto r = rqa::analyse({series}, {.dimension = 2, .delay = 16, .rate = 0.05}, context);
  const auto p = mp::analyse({series}, {.window = 50}, context);
  const auto m = dtw::analyse({series, query}, {.band = 0.05}, context);
  const auto g = bccd::analyse({view(chain, 3)}, {}, context);
  std::cout << "RR " << r.summary["RR"] << "\ndiscord " << p.discords[0] << "\nmatch "
            << m.matches[0].start << "\nedges " << g.summary["edge_count"] << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
