#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <random>
#include <string>

#include "core/base/error.hpp"
#include "core/base/index.hpp"

namespace quadrat::test {

/// Matches a function that throws an InputError whose message has all these parts.
template <class... Parts>
auto refuses(const Parts&... parts) {
  return testing::ThrowsMessage<InputError>(testing::AllOf(testing::HasSubstr(parts)...));
}

/// A folder that lasts as long as this does.
class Scratch {
 public:
  Scratch() { std::filesystem::create_directory(path_); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ / name; }
  [[nodiscard]] Index files() const {
    return std::distance(std::filesystem::directory_iterator(path_), {});
  }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                fmt::format("quadrat-test-{:x}", std::random_device()());
};

/// Seeded choices for property tests.
class Dice {
 public:
  explicit Dice(Index seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }

  Index between(Index least, Index most) {
    return least + static_cast<Index>(engine_() % (most - least + 1));
  }

  template <class Value>
  Value one_of(std::initializer_list<Value> values) {
    return values.begin()[between(0, std::ssize(values) - 1)];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace quadrat::test
