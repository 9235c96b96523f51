#include "core/series/surrogates.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/series/generators.hpp"

namespace quadrat {
namespace {

/// This is the definition of the transform, for one column of a table.
std::vector<Complex> plain_spectrum(const std::vector<double>& table, Index columns, Index column) {
  const Index rows = std::ssize(table) / columns;
  std::vector<Complex> spectrum(rows / 2 + 1);
  for (Index k = 0; k < std::ssize(spectrum); ++k) {
    for (Index row = 0; row < rows; ++row) {
      const double turns = static_cast<double>(k * row % rows) / static_cast<double>(rows);
      spectrum[k] += table[row * columns + column] * std::polar(1.0, -2 * std::numbers::pi * turns);
    }
  }
  return spectrum;
}

/// Returns how far the cross spectra of the first and the last column are apart, as a share.
double spectral_error(const std::vector<double>& one, const std::vector<double>& other,
                      Index columns) {
  const auto cross_spectrum = [&](const std::vector<double>& table) {
    std::vector<Complex> products = plain_spectrum(table, columns, 0);
    const std::vector<Complex> last = plain_spectrum(table, columns, columns - 1);
    for (std::size_t k = 0; k < last.size(); ++k) products[k] *= std::conj(last[k]);
    return products;
  };
  const std::vector<Complex> wanted = cross_spectrum(one);
  const std::vector<Complex> found = cross_spectrum(other);
  double error = 0;
  double size = 0;
  for (std::size_t k = 1; k < wanted.size(); ++k) {
    error += std::abs(found[k] - wanted[k]);
    size += std::abs(wanted[k]);
  }
  return error / size;
}

TEST(Fourier, TransformsEveryLengthAsTheDefinitionDoes) {
  for (const Index length : {4, 5, 6, 7, 29, 58, 64, 100, 101, 345, 346}) {
    const std::vector<double> series = generate({.generator = Generator::normal, .length = length});
    const std::vector<Complex> wanted = plain_spectrum(series, 1, 0);
    Fourier fourier(length);
    std::vector<Complex> spectrum(fourier.frequencies());
    fourier.forward(series, spectrum);
    for (std::size_t k = 0; k < wanted.size(); ++k)
      EXPECT_LT(std::abs(spectrum[k] - wanted[k]), 1e-10) << length << ' ' << k;
    std::vector<double> back(length);
    fourier.inverse(spectrum, back);
    for (Index i = 0; i < length; ++i)
      EXPECT_NEAR(back[i] / static_cast<double>(length), series[i], 1e-12) << length;
  }
}

TEST(Surrogates, KeepTheSpectraAndTheValuesThatTheyPromise) {
  using enum FourierSurrogates::Method;
  for (const Index columns : {1, 2}) {
    for (const Index rows : {256, 293}) {
      // Consecutive samples make the two columns, which therefore move together.
      std::vector<double> series =
          generate({.generator = Generator::weather, .length = rows * columns, .seed = rows});
      Random random(1);
      const std::vector<double> turned = FourierSurrogates(series, columns, phase).make(random);
      EXPECT_LT(spectral_error(series, turned, columns), 1e-10);
      std::vector<double> adjusted = FourierSurrogates(series, columns, iaaft).make(random);
      EXPECT_LT(spectral_error(series, adjusted, columns), 0.1);
      EXPECT_GT(spectral_error(series, shuffled_rows(series, columns, random), columns), 0.5);
      EXPECT_NE(adjusted, series);
      std::ranges::sort(series);
      std::ranges::sort(adjusted);
      EXPECT_EQ(adjusted, series);
    }
  }
}

TEST(Surrogates, OfAConstantSeriesAreThatSeries) {
  for (const auto method : {FourierSurrogates::Method::phase, FourierSurrogates::Method::iaaft}) {
    const std::vector<double> series(16, 0.5);
    Random random(1);
    EXPECT_EQ(FourierSurrogates(series, 1, method).make(random), series);
  }
}

TEST(Surrogates, TakeAStretchWhoseEndsMatch) {
  const std::vector<double> sine =
      generate({.generator = Generator::sine, .length = 1030, .period = 100});
  EXPECT_NEAR(static_cast<double>(stretch_with_matching_ends(sine, 1).size()), 1000, 5);
}

}  // namespace
}  // namespace quadrat
