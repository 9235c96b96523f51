#include "input/text/text_table.hpp"

#include <fmt/ranges.h>

#include <bit>
#include <cmath>

#include "core/base/text.hpp"
#include "support/helpers.hpp"
#include "support/reading.hpp"

namespace quadrat {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::IsNan;

std::vector<double> read_in_blocks(std::string_view text, std::size_t block,
                                   const TableOptions& options, Index memory_limit) {
  return read_text_table("test", test::in_blocks(text, block, block), options, memory_limit)
      .table.load()
      .values;
}

/// Also checks that it makes no difference how the bytes arrive, or where the values are kept.
std::vector<double> read(const std::string& text, const TableOptions& options = {}) {
  const std::vector<double> values = read_in_blocks(text, text.size(), options, Index{1} << 30);
  for (const std::size_t block : {1, 3}) {
    EXPECT_THAT(read_in_blocks(text, block, options, 8),
                testing::Pointwise(testing::NanSensitiveDoubleEq(), values));
  }
  return values;
}

auto reading(const std::string& text, const TableOptions& options = {}) {
  return [=] { read(text, options); };
}

TEST(TextTable, ATextLongerThanItsSampleIsReadWhole) {
  std::vector<double> values(70'000);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = 1000.5 + static_cast<double>(i);
  for (const char* between : {"\n", "\r\n", " ", "   \t", ",", ", ", ";", "\",\""}) {
    const char* quote = between[0] == '"' ? "\"" : "";
    const std::string text =
        fmt::format("# made up\n{0}{1:.4f}{0}\n", quote, fmt::join(values, between));
    EXPECT_TRUE(read(text) == values) << between;
  }
  const std::string row = fmt::format("{:.4f}\n", fmt::join(values, " "));
  EXPECT_THAT(reading(row + row), test::refuses("line 2", "--column"));
  EXPECT_THAT(read(row + row, {.columns = {"69999"}}), ElementsAre(values.back(), values.back()));
}

/// The values, or the message.
std::string outcome(const std::string& text, std::size_t block, const TableOptions& options) {
  try {
    return fmt::format("{}", read_in_blocks(text, block, options, Index{1} << 30));
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string without_line_numbers(std::string message) {
  constexpr std::string_view kLine = "line ";
  for (auto at = message.find(kLine); at != std::string::npos; at = message.find(kLine, at)) {
    at += kLine.size();
    message.erase(at, message.find_first_not_of("0123456789", at) - at);
  }
  return message;
}

TEST(TextTable, TheShortCutForPlainLinesChangesNothing) {
  const std::vector<std::string> odd{
      "7",        "-0",  "1e5", "1.234", "1,234", "0.5", "0,5",   "+3",      "1e999",
      "1e-999",   "nan", "inf", "",      " ",     "\t",  "\"4\"", "\"a;b\"", "\"a, b\"",
      R"("a""")", "\"",  "#x",  "% y",   "5x",    "5 ",  " 6",    "1e",      "-",
      ".",        "8 9", "8;9", "8\t9",  "#N/A",  "\n"};
  test::Dice dice(1);
  const auto pick = [&](const auto& among) {
    return among[dice.between(0, std::ssize(among) - 1)];
  };
  int refused = 0;
  constexpr int kRounds = 3000;
  for (int round = 0; round < kRounds; ++round) {
    const Separator separator =
        pick(std::array{Separator::comma, Separator::semicolon, Separator::tab, Separator::space});
    const std::string default_value =
        pick(std::array{"12"s, "2.5"s, "2.500"s, separator == Separator::comma ? "3"s : "2,5"s});
    std::string text;
    for (int line = 0; line < 8; ++line) {
      std::array cells{default_value, default_value, default_value};
      if (line > 3 && dice.between(0, 2) == 0) cells.at(dice.between(0, 2)) = pick(odd);
      text += fmt::format("{}\n", fmt::join(cells, std::string(1, static_cast<char>(separator))));
    }
    const TableOptions options{
        .columns = pick(std::vector<std::vector<std::string>>{{"0"}, {"1"}, {"2", "0", "2"}}),
        .separator = separator};
    // A comment before each line keeps it from the short cut, which only follows a row.
    std::string slow;
    for (const std::string_view line : split(text, '\n')) slow += fmt::format("{}\n#\n", line);
    const std::string expected = outcome(slow, slow.size(), options);
    const std::string found = outcome(text, text.size(), options);
    refused += expected.starts_with('[') ? 0 : 1;
    ASSERT_EQ(without_line_numbers(found), without_line_numbers(expected)) << text;
  }
  EXPECT_GT(refused, kRounds / 10);
  EXPECT_LT(refused, kRounds * 9 / 10);
}

TEST(TextTable, EveryFloat64ComesBackToTheBitAndLinesKeepTheirNumbers) {
  test::Dice dice(2);
  std::vector<double> values;
  while (values.size() < 600'000) {  // more than one piece of the store
    if (const auto value = std::bit_cast<double>(dice.bits()); std::isfinite(value))
      values.push_back(value);
  }
  const std::string text = fmt::format("{:.17g}\n", fmt::join(values, "\r\n"));
  EXPECT_TRUE(read_in_blocks(text, 4099, {}, Index{1} << 30) == values);
  EXPECT_TRUE(read_in_blocks(text, 4099, {}, Index{9} << 19) == values);
  EXPECT_THAT(outcome(text + "1e999\n", 4099, {}), testing::StartsWith("line 600001,"));
  EXPECT_THAT(read("1\n1e-999\n\"1e-999\"\n"), ElementsAre(1, 0, 0));
}

TEST(TextTable, ThreadsStopAtTheFirstLineThatIsNotPlainAndAtTheLastWantedRow) {
  test::Dice dice(3);
  std::vector<double> values;
  std::string text;
  for (Index row = 0; row < 900'000; ++row) {
    values.push_back(static_cast<double>(row % 1000));
    const auto rare = dice.bits() % 200'000;
    if (rare == 0) text += "# " + std::string(dice.bits() % 200'000, 'x') + "\n";
    text += rare == 1 ? fmt::format("\"{}\"\n", row % 1000) : fmt::format("{}\n", row % 1000);
  }
  EXPECT_TRUE(read_in_blocks(text, 1 << 16, {}, Index{1} << 30) == values);
  for (const Index end : {131'072, 400'001, 899'999}) {
    EXPECT_TRUE(read_in_blocks(text, 1 << 16, {.first_row = 5, .end_row = end}, Index{1} << 30) ==
                std::vector(values.begin() + 5, values.begin() + end));
  }
}

TEST(TextTable, MessyFilesGiveTheCleanFilesValues) {
  for (const std::string& text : {
           "1.5\n-2\n30.25\n"s,
           "1.5\r\n-2\r\n30.25"s,
           "1.5\r-2\r30.25\r"s,
           "\xef\xbb\xbf  +1.5 \n\t-2\n3.025E+001\n\n\n"s,
           "value\n1.5\n-2\n30.25\n"s,
           "Station 7, hourly\n\nvalue\n1.5\n-2\n30.25\n"s,
           "# a comment\n1.5\n% another\n-2\n30.25\n"s,
           "\"1.5\"\n\"-2\"\n\"30.25\"\n"s,
           "1,5\n-2\n30,25\n"s,
           "Wert\n1,5\n-2,0\n30,25\n"s,
           "1.5 -2 30.25"s,
           "1.5\n\u22122\n30.25"s,
           "1.5,-2,30.25,\n"s,
           "1,5;-2;30,25\n"s,
           "date,value\n2014-07-01 00:00,1.5\n2014-07-01 00:30,-2\n2014-07-01 01:00,30.25\n"s,
           "01.07.2014;1,5\n02.07.2014;-2\n\n03.07.2014;30,25\n;\n"s,
           "Title;\n;\nday;value\nMon;1,5\nTue;-2\nWed;30,25\n"s,
           "day\tvalue\nMon, early\t1,5\nTue, late\t-2\nWed, late\t30,25\n"s,
           "name,value\n\"a, b\",\"1,5\"\n\"c \"\"d\"\", e\",-2\nf,\"30,25\"\n"s,
           "2014-07-01 00:00   1.5  ok\n2014-07-01 00:30  -2  ok\n2014-07-01 01:00 30.25  ok\n"s,
       }) {
    EXPECT_THAT(read(text), ElementsAre(1.5, -2, 30.25)) << text;
  }
}

TEST(TextTable, ACharacterMayBeSplitBetweenBlocks) {
  const std::string text = "\xff\xfe\xb0\000C\0\r\0\n\0007\0\r\0\n\0008\0"s;
  EXPECT_THAT(read(text, {.columns = {"°C"}, .encoding = "utf-16"}), ElementsAre(7, 8));
  EXPECT_THAT(reading(text), test::refuses("--encoding"));
  EXPECT_THAT(read("°C\n7\n8\n", {.columns = {"°C"}}), ElementsAre(7, 8));
}

TEST(TextTable, ColumnsByNameOrNumberAndRows) {
  const std::string text = "a,Flow rate,c\n1,2,3\n4,5,6\n7,8,9\n";
  EXPECT_THAT(read(text, {.columns = {"flow RATE"}}), ElementsAre(2, 5, 8));
  EXPECT_THAT(read(text, {.columns = {"2", "a"}, .first_row = 1}), ElementsAre(6, 4, 9, 7));
  EXPECT_THAT(read(text, {.columns = {"0"}, .end_row = 2}), ElementsAre(1, 4));
  EXPECT_THAT(read("# x y\n1 2\n3 4\n", {.columns = {"y"}}), ElementsAre(2, 4));
  EXPECT_THAT(read("t,x\ns,mV\n1,2\n3,4\n", {.columns = {"x"}}), ElementsAre(2, 4));
  EXPECT_THAT(reading(text), test::refuses("several numeric columns", "1 'Flow rate'", "--column"));
  EXPECT_THAT(reading(text, {.columns = {"d"}}), test::refuses("no column 'd'", "0 'a'"));
  EXPECT_THAT(reading(text, {.columns = {"3"}}), test::refuses("no column '3'"));
  EXPECT_THAT(reading(text, {.columns = {"a"}, .end_row = 4}), test::refuses("3 rows", "--rows"));
  EXPECT_THAT(reading("x,x\n1.5,2\n", {.columns = {"x"}}),
              test::refuses("several columns are named"));
}

TEST(TextTable, MissingValuesAreNeverHeadersOrComments) {
  EXPECT_THAT(read("NaN\n1\nna\n-INF\n#N/A\n2\n"),
              ElementsAre(IsNan(), 1, IsNan(), IsNan(), IsNan(), 2));
  EXPECT_THAT(read("2020-01-01,\n2020-01-02,2\n"), ElementsAre(IsNan(), 2));
  EXPECT_THAT(read("day,x\nMon,\nTue,2\n"), ElementsAre(IsNan(), 2));
  EXPECT_THAT(read("a\tb\n\t1\n2\t3\n", {.columns = {"a"}}), ElementsAre(IsNan(), 2));
  EXPECT_THAT(reading("1\n#DIV/0!\n2\n"), test::refuses("line 2"));
}

TEST(TextTable, BlankRowsInOneColumnAreAmbiguous) {
  EXPECT_THAT(reading("1\n\n2\n"), test::refuses("line 2", "--blank"));
  EXPECT_THAT(read("1\n\n2\n\n", {.blank = BlankRows::skip}), ElementsAre(1, 2));
  EXPECT_THAT(read("1\n\n2\n\n", {.blank = BlankRows::missing}), ElementsAre(1, IsNan(), 2));
}

TEST(TextTable, AmbiguousCommasAskForAFlag) {
  EXPECT_THAT(reading("1,5\n2,5\n"), test::refuses("--decimal comma", "--separator comma"));
  EXPECT_THAT(read("1,5\n2,5\n", {.decimal = DecimalMark::comma}), ElementsAre(1.5, 2.5));
  EXPECT_THAT(read("1,5\n2,5\n", {.columns = {"0"}, .separator = Separator::comma}),
              ElementsAre(1, 2));
  EXPECT_THAT(reading("x\n1,234\n987\n"), test::refuses("line 2", "'1,234'", "--decimal"));
  EXPECT_THAT(read("x\n1,234\n987\n", {.decimal = DecimalMark::point}), ElementsAre(1234, 987));
  EXPECT_THAT(read("x\n1,234\n2,345\n", {.decimal = DecimalMark::point}), ElementsAre(1234, 2345));
  EXPECT_THAT(read("x\n1,234\n987\n", {.decimal = DecimalMark::comma}), ElementsAre(1.234, 987));
  EXPECT_THAT(read("a;1.234,5\nb;2,5\n"), ElementsAre(1234.5, 2.5));
  EXPECT_THAT(reading("a;10.844\nb;987\n"), test::refuses("'10.844'", "--decimal"));
  EXPECT_THAT(read("a;10.844\nb;987\n", {.decimal = DecimalMark::comma}), ElementsAre(10844, 987));
  EXPECT_THAT(read("a;10.844\nb;0.987\n"), ElementsAre(10.844, 0.987));
  EXPECT_THAT(reading("a;1.234\nb;2,5\n"), test::refuses("one decimal mark"));
}

TEST(TextTable, NothingIsDroppedSilently) {
  EXPECT_THAT(reading("1\n2\n\n# c\nabc\n4\n", {.blank = BlankRows::skip}),
              test::refuses("line 5", "'abc' is not a number"));
  EXPECT_THAT(reading("day,x\n2020-01-01,#REF!\n2020-01-02,2\n"), test::refuses("line 2"));
  EXPECT_THAT(reading("1\n2\n3\nend\n"), test::refuses("line 4"));
  EXPECT_THAT(reading("1 2\n3\n4 5\n6 7\n", {.columns = {"0"}}),
              test::refuses("line 2", "1 cells, not 2"));
  EXPECT_THAT(reading("1 x\n2 3\n4 5\n6 7\n8 9\n"), test::refuses("several numeric columns"));
  testing::internal::CaptureStderr();
  EXPECT_THAT(read("1.5x\n2\n3\n"), ElementsAre(2, 3));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("line 1"));
}

TEST(TextTable, FilesWithoutNumbers) {
  for (const char* text : {"", "\n\n", "# only a comment\n", "header\n", "a,b\nc,d\n"}) {
    EXPECT_THAT(reading(text), test::refuses("numbers")) << text;
  }
  EXPECT_THAT(reading("\x01\x02\0\0\x03"s), test::refuses("not text"));
}

}  // namespace
}  // namespace quadrat
