#pragma once

/// The C library's functions differ between platforms in the last bit. These use only the
/// operations that IEEE 754 fixes, so that generated series and content digests do not.
/// They are within a few units in the last place of the exact value.
namespace quadrat::portable {

/// The natural logarithm of a positive, finite number.
double log(double x);

double exp(double x);

/// Returns the quantile of the standard normal distribution, to nine digits.
double normal_quantile(double probability);

/// sin(2 pi turns).
double sin_turns(double turns);

}  // namespace quadrat::portable
