#pragma once

namespace quadrat {

/// A class derives from this if it owns a resource, or if a copy would slice it.
struct Noncopyable {
  Noncopyable() = default;
  Noncopyable(const Noncopyable&) = delete;
  Noncopyable& operator=(const Noncopyable&) = delete;
};

}  // namespace quadrat
