#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/series/fourier.hpp"
#include "core/series/random.hpp"

/// Surrogates keep some properties of a series and are random otherwise. Series are in row-major
/// order. The methods are those of Schreiber and Schmitz, "Surrogate time series".
namespace quadrat {

/// Returns the rows in random order. A row with a missing value keeps its place.
std::vector<double> shuffled_rows(std::span<const double> series, Index columns, Random& random);

/// A Fourier transform joins the end of a series to its start. If that makes a jump, its power
/// turns into noise all over a surrogate, and a test rejects even a linear series. This returns the
/// longest stretch whose ends join about as smoothly as its other rows, and at least 90% of all.
Range stretch_with_matching_ends(std::span<const double> series, Index columns);

/// Makes surrogates with the spectrum of each column, and the cross spectra between them. It
/// belongs to one thread.
class FourierSurrogates {
 public:
  enum class Method : std::uint8_t {
    /// These have the spectra exactly, and nearly normal values.
    phase,
    /// The iterated amplitude-adjusted Fourier transform keeps the values exactly, and nearly the
    /// spectra.
    iaaft
  };

  /// The series must have no missing value.
  FourierSurrogates(std::span<const double> series, Index columns, Method method);

  std::vector<double> make(Random& random);

 private:
  struct Column {
    double mean = 0;
    double deviation = 0;
    std::vector<double> sorted;
    /// The rest is of the standardised column.
    std::vector<double> sorted_scores;
    std::vector<Complex> original_spectrum;
    std::vector<Complex> spectrum;
    /// Each band of frequencies is imposed at its original amplitudes times its gain.
    std::vector<double> gains;
    std::vector<double> scores;
    /// Each has a row of the surrogate in its low bits, and they are sorted by that row's value.
    std::vector<std::uint64_t> order;
  };

  std::vector<double> phase_randomised(Random& random);
  std::vector<double> iaaft(Random& random);
  void prefer_strong_bands();
  void adjust_gains(Column& column) const;
  void impose_spectra(bool is_first);
  void impose_values(Column& column) const;

  Method method_;
  Index rows_;
  std::uint64_t row_mask_;
  Fourier fourier_;
  std::vector<Range> bands_;
  std::vector<double> steps_;
  std::vector<Complex> rotations_;
  std::vector<Column> columns_;
};

}  // namespace quadrat
