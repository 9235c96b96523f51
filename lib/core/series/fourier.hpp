#pragma once

#include <complex>
#include <memory>
#include <span>

#include "core/base/index.hpp"

namespace quadrat {

using Complex = std::complex<double>;

/// Returns whether a length has no prime factor above 5, which makes its transform fastest.
bool is_smooth(Index length);

/// The discrete Fourier transform of real series of one length. It belongs to one thread.
class Fourier {
 public:
  explicit Fourier(Index length);
  Fourier(const Fourier&) = delete;
  Fourier& operator=(const Fourier&) = delete;
  Fourier(Fourier&&) = delete;
  Fourier& operator=(Fourier&&) = delete;
  ~Fourier();

  /// The other half of a real series' spectrum mirrors these frequencies.
  [[nodiscard]] Index frequencies() const { return length_ / 2 + 1; }

  void forward(std::span<const double> series, std::span<Complex> spectrum);
  /// Leaves out the division by the length.
  void inverse(std::span<const Complex> spectrum, std::span<double> series);

 private:
  struct Plan;

  Index length_;
  std::unique_ptr<Plan> plan_;
};

}  // namespace quadrat
