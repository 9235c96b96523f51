#include "core/series/fourier.hpp"

#include <algorithm>
#include <unsupported/Eigen/FFT>
#include <vector>

#include "core/base/portable_math.hpp"

namespace quadrat {
namespace {

bool has_no_factor_above(Index largest, Index number) {
  for (Index factor = 2; factor <= largest; ++factor) {
    while (number % factor == 0) number /= factor;
  }
  return number == 1;
}

}  // namespace

bool is_smooth(Index length) {
  return has_no_factor_above(5, length);
}

/// Eigen's time grows with the largest prime factor of the length. Where that is large, Bluestein's
/// algorithm writes the transform as a convolution with a chirp, at a length that suits Eigen.
struct Fourier::Plan {
  explicit Plan(Index length) {
    fft.SetFlag(Eigen::FFT<double>::HalfSpectrum);
    fft.SetFlag(Eigen::FFT<double>::Unscaled);
    constexpr Index kMaxDirectFactor = 23;
    if (has_no_factor_above(kMaxDirectFactor, length)) return;

    Index size = 2 * length - 1;
    while (!is_smooth(size)) ++size;
    padded.resize(size);
    transformed.resize(size);
    filter.resize(size);
    for (Index k = 0; k < length; ++k) {
      const double turns =
          static_cast<double>(k * k % (2 * length)) / static_cast<double>(2 * length);
      chirp.emplace_back(portable::sin_turns(turns + 0.25), -portable::sin_turns(turns));
      padded[k] = padded[(size - k) % size] = std::conj(chirp[k]) / static_cast<double>(size);
    }
    fft.fwd(filter.data(), padded.data(), size);
  }

  /// Transforms the first values of `padded` in place.
  void convolve() {
    const auto multiply = [](std::vector<Complex>& values, const std::vector<Complex>& factors) {
      std::ranges::transform(factors, values, values.begin(), std::multiplies());
    };
    multiply(padded, chirp);
    std::fill(padded.begin() + std::ssize(chirp), padded.end(), 0);
    fft.fwd(transformed.data(), padded.data(), std::ssize(padded));
    multiply(transformed, filter);
    fft.inv(padded.data(), transformed.data(), std::ssize(padded));
    multiply(padded, chirp);
  }

  Eigen::FFT<double> fft;
  std::vector<Complex> chirp;
  std::vector<Complex> filter;
  std::vector<Complex> padded;
  std::vector<Complex> transformed;
};

Fourier::Fourier(Index length) : length_(length), plan_(std::make_unique<Plan>(length)) {}

Fourier::~Fourier() = default;

void Fourier::forward(std::span<const double> series, std::span<Complex> spectrum) {
  if (plan_->chirp.empty()) {
    plan_->fft.fwd(spectrum.data(), series.data(), length_);
    return;
  }
  std::ranges::copy(series, plan_->padded.begin());
  plan_->convolve();
  std::copy_n(plan_->padded.begin(), frequencies(), spectrum.begin());
}

void Fourier::inverse(std::span<const Complex> spectrum, std::span<double> series) {
  if (plan_->chirp.empty()) {
    plan_->fft.inv(series.data(), spectrum.data(), length_);
    return;
  }
  // The inverse is the conjugate of the conjugate's transform, and here it is real.
  for (Index k = 0; k < length_; ++k)
    plan_->padded[k] = k < frequencies() ? std::conj(spectrum[k]) : spectrum[length_ - k];
  plan_->convolve();
  for (Index k = 0; k < length_; ++k) series[k] = plan_->padded[k].real();
}

}  // namespace quadrat
