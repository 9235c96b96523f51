#include <cmath>
#include <numbers>

#include "command/options.hpp"
#include "core/base/portable_math.hpp"
#include "core/base/shard.hpp"
#include "core/base/text.hpp"
#include "support/helpers.hpp"

namespace quadrat {
namespace {

TEST(Text, NumbersAreReadWholeOrNotAtAll) {
  EXPECT_EQ(parse_real("+1.5e+003"), 1500);
  EXPECT_EQ(parse_integer("1e6"), 1'000'000);
  EXPECT_EQ(parse_integer("010"), 10);
  for (const char* text : {"", "1.5x", "0x10", "+-1", "1 2", "1e999"})
    EXPECT_FALSE(parse_real(text)) << text;
  for (const char* text : {"1.5", "nan", "inf", "9007199254740993"})
    EXPECT_FALSE(parse_integer(text)) << text;
}

TEST(Shard, IsCountedFromZero) {
  EXPECT_EQ(parse_shard("0/4"), (Shard{0, 4}));
  for (const char* text : {"4/4", "-1/4", "1", "a/b", "0/0", "0/1000000"}) {
    EXPECT_THAT([&] { parse_shard(text); }, test::refuses("I/N")) << text;
  }
}

TEST(Options, RefusalsNameTheFlagTheValueAndTheRemedy) {
  const auto parsing = [](const std::vector<std::string>& arguments) {
    return [arguments] {
      Index count = 1;
      std::optional<double> size;
      Options options("tool", "", "");
      options.add({{"count", count, "", {.min = 1, .max = 9}}, {"size", size, ""}});
      return options.parse(arguments);
    };
  };
  EXPECT_TRUE(parsing({"--count", "9", "--size=0"})());
  EXPECT_THAT(parsing({"--count", "10"}), test::refuses("--count '10'", "from 1 to 9"));
  EXPECT_THAT(parsing({"--size", "-1"}), test::refuses("--size '-1'", "at least 0"));
  EXPECT_THAT(parsing({"--size", "nan"}), test::refuses("finite"));
  EXPECT_THAT(parsing({"--size=1", "--size=2"}), test::refuses("--size"));
  EXPECT_THAT(parsing({"--other"}), test::refuses("--other", "quadrat tool --help"));
}

TEST(PortableMath, AgreesWithTheCLibrary) {
  for (int i = -2000; i <= 2000; ++i) {
    for (const double x : {std::pow(1.37, i), 1 + i / 4001.0})
      EXPECT_DOUBLE_EQ(portable::log(x), std::log(x)) << x;
    EXPECT_DOUBLE_EQ(portable::exp(i / 3.1), std::exp(i / 3.1)) << i;
    const double quantile = i / 400.0;
    EXPECT_NEAR(portable::normal_quantile(std::erfc(-quantile / std::numbers::sqrt2) / 2), quantile,
                1e-8);
    const double turns = i / 777.0;
    EXPECT_NEAR(portable::sin_turns(turns), std::sin(2 * std::numbers::pi * turns), 4e-15) << turns;
  }
}

}  // namespace
}  // namespace quadrat
