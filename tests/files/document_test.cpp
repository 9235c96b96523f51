#include "files/document.hpp"

#include <limits>

#include "files/files.hpp"
#include "files/sha256.hpp"
#include "files/shards.hpp"
#include "support/helpers.hpp"

namespace quadrat {
namespace {

Document example() {
  Document document;
  document.kind = "example";
  document.parameters = {{"zeta", 1.5}, {"name", "größe"}, {"alpha", Index{1} << 40}};
  document.summary = {{"undefined", std::numeric_limits<double>::quiet_NaN()}};
  document.arrays["reals"] = as_matrix(std::vector{1.0, 2.0, 3.0, 4.0}, 2);
  document.arrays["counts"] = as_vector(std::vector<Index>(300'000, Index{1} << 33));
  document.arrays["empty"] = as_matrix(std::vector<std::uint8_t>(), 2);
  return document;
}

void store(const std::string& path, const Document& document, const Provenance& provenance = {}) {
  write_document(path, document, [&] { return provenance; });
}

TEST(Sha256, IsTheSameInTheBackground) {
  Sha256 plain;
  BackgroundSha256 background;
  for (std::size_t size = 0; size < 4000; ++size) {
    const std::string text(size, static_cast<char>(size));
    plain.add(text);
    background.add(text);
  }
  EXPECT_EQ(background.finish(), plain.finish());
}

TEST(Sha256, MatchesTheStandardsExample) {
  Sha256 hash;
  hash.add("abc");
  EXPECT_EQ(hash.finish(), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Document, ComesBackAsItWasWritten) {
  const test::Scratch scratch;
  write_text_file(scratch / "raw.txt", "1");
  store(scratch / "a.h5", example(),
        {.facts = {{"tool", "test"}}, .inputs = {{scratch / "raw.txt", "abc"}}});
  StoredDocument stored = read_document(scratch / "a.h5");
  stored.provenance = read_description(scratch / "a.h5").provenance;
  EXPECT_EQ(to_json(stored.content.parameters), to_json(example().parameters));
  EXPECT_EQ(to_json(stored.content.summary), R"({"undefined":null})");
  EXPECT_TRUE(stored.content.arrays == example().arrays);
  EXPECT_EQ(stored.provenance.facts["tool"], "test");
  EXPECT_TRUE(
      std::filesystem::equivalent(stored.provenance.inputs.at(0).path, scratch / "raw.txt"));
}

TEST(Document, TheDigestSeesEveryPartOfTheContent) {
  const std::vector<void (*)(Document&)> changes{
      [](Document& d) { d.kind = "other"; },
      [](Document& d) { d.parameters["zeta"] = 1.25; },
      [](Document& d) { d.parameters["name"] = ""; },
      [](Document& d) { d.summary["more"] = 0; },
      [](Document& d) { d.arrays["reals"].shape = {4}; },
      [](Document& d) { std::get<std::vector<Index>>(d.arrays["counts"].values).back() += 1; }};
  for (const auto change : changes) {
    Document changed = example();
    change(changed);
    EXPECT_NE(content_digest(changed), content_digest(example()));
  }
}

TEST(Document, ATruncatedFileIsRefusedAtAnyLength) {
  const test::Scratch scratch;
  store(scratch / "a.h5", example());
  const std::string bytes = read_file(scratch / "a.h5");
  for (std::size_t size = 0; size < bytes.size(); size += bytes.size() / 50) {
    write_text_file(scratch / "cut.h5", bytes.substr(0, size));
    EXPECT_THAT([&] { read_document(scratch / "cut.h5"); }, test::refuses("cut.h5")) << size;
  }
}

TEST(Document, TakeChecksTypeAndShape) {
  Document document = example();
  EXPECT_THAT([&] { document.take<double>("reals", {-1}); }, test::refuses("[2, 2], not [-1]"));
  EXPECT_THAT([&] { document.take<Index>("reals", {2, 2}); }, test::refuses("element type"));
  EXPECT_THAT([&] { document.take<Index>("other", {}); }, test::refuses("absent"));
  EXPECT_EQ(document.take<double>("reals", {-1, 2}).size(), 4U);
}

TEST(Files, AFailedWriteKeepsTheOldFileAndLeavesNoOther) {
  const test::Scratch scratch;
  write_text_file(scratch / "a.csv", "old");
  const auto fail_half_way = [](const std::string& temporary) {
    write_text_file(temporary, "ne");
    throw Error("disk full");
  };
  EXPECT_THROW(write_atomically(scratch / "a.csv", fail_half_way), Error);
  EXPECT_EQ(read_file(scratch / "a.csv"), "old");
  EXPECT_EQ(scratch.files(), 1);
}

TEST(Shards, OnlyACompleteSetOfOneJobIsAccepted) {
  const test::Scratch scratch;
  const auto shard_file = [&](const std::string& name, Shard shard, double radius = 1) {
    Document document;
    document.kind = "part";
    document.parameters["radius"] = radius;
    set_shard(document, shard);
    store(scratch / name, document);
    return scratch / name;
  };
  const auto joining = [](const std::vector<std::string>& paths) {
    return [paths] { return complete_set_in_order(paths, "part", "tool"); };
  };
  const std::string a = shard_file("a.h5", {0, 3});
  const std::string b = shard_file("b.h5", {1, 3});
  const std::string c = shard_file("c.h5", {2, 3});
  EXPECT_THAT(joining({c, a, b})(), testing::ElementsAre(a, b, c));
  EXPECT_THAT(joining({a, c}), test::refuses("missing shard 1/3"));
  EXPECT_THAT(joining({a, b, c, shard_file("twin.h5", {1, 3})}),
              test::refuses("twin.h5: shard 1/3 is given twice", "b.h5"));
  EXPECT_THAT(joining({shard_file("x.h5", {0, 3}, 2), b, c}),
              test::refuses("x.h5: is a foreign shard", "radius = 2"));
  EXPECT_THAT(joining({a, b, shard_file("y.h5", {2, 4})}),
              test::refuses("y.h5: is a foreign shard", "shards = 4"));
}

}  // namespace
}  // namespace quadrat
