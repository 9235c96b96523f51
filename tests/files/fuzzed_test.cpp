// The property that libFuzzer tests under `./run test --full`, on seeded damage to a few files.
#include <string>

#include "support/helpers.hpp"
#include "support/reading.hpp"

namespace quadrat {
namespace {

using namespace std::string_view_literals;

std::string damaged(std::string_view file, test::Dice& dice) {
  constexpr std::string_view kTelling = "0123456789,;.\t \"\r\n-+eE#%(){}':\0\xFF\xFE"sv;
  std::string bytes(file);
  for (Index edits = dice.between(1, 4); edits > 0; --edits) {
    const Index place = dice.between(0, std::ssize(bytes));
    bytes.replace(place, dice.between(0, 2), dice.between(0, 2),
                  kTelling[dice.between(0, std::ssize(kTelling) - 1)]);
  }
  return bytes;
}

TEST(DamagedFiles, AreReadOrRefusedHoweverTheyArrive) {
  test::Dice dice(1);
  for (
      const std::string_view file :
      {"Title\r\n\r\nday;x;y\r\nMon;1,5;\"2\"\r\nTue;-3e2;NA\r\nWed;?;4\r\n"sv,
       "# a b\n1.5 2\n3\t4\n\n5 6"sv, "1,2,3,4,5,6,7,8,9,10,11,12"sv,
       "\"°\nC\",when\n1,2020-01-01 10:00\n2.5,2020-01-01 11:00:00.5+01\n3,\n"sv,
       "9\nx y\n1\n.5 1\n"sv,
       "\x93NUMPY\1\0\072\0{'descr': '<i2', 'fortran_order': False, 'shape': (2, 2)}\nabcdefgh"sv}) {
    Index read = 0;
    for (int round = 0; round < 500; ++round) {
      const std::string bytes = damaged(file, dice);
      const auto choice = static_cast<char>(round % 2 == 0 ? 1 : dice.bits());
      ASSERT_NO_THROW(test::read_any(choice + bytes)) << testing::PrintToString(choice + bytes);
      const ByteStream whole = test::in_blocks(bytes, bytes.size(), 1);
      read += test::read_or_refuse(whole, test::options_for(choice)) ? 1 : 0;
    }
    EXPECT_GT(read, 0) << file;
  }
}

}  // namespace
}  // namespace quadrat
