#include "input/tetrad_knowledge.hpp"

#include <fmt/ranges.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/bccd/knowledge.hpp"
#include "input/decoding.hpp"
#include "input/text/cells.hpp"
#include "input/text/line_stream.hpp"

namespace quadrat::bccd {
namespace {

class KnowledgeReader {
 public:
  KnowledgeReader(Parameters parameters, const std::vector<std::string>& names)
      : parameters_(std::move(parameters)), names_(names) {}

  void read(std::string_view line) {
    std::vector<std::string_view> words;
    split_cells(line, Separator::space, words);
    const std::string first = lower_case(words[0]);
    constexpr std::array kSections{"/knowledge",   "knowledge",     "addtemporal",
                                   "forbiddirect", "requiredirect", "forbiddengroup",
                                   "requiredgroup"};
    if (words.size() == 1 && std::ranges::find(kSections, first) != kSections.end()) {
      require_whole_group();
      section_ = first;
      return;
    }
    std::string& edges = section_.starts_with("forbid") ? parameters_.forbid : parameters_.require;
    if (section_ == "addtemporal") {
      read_tier(words);
    } else if (section_.ends_with("direct")) {
      if (words.size() != 2) throw InputError("give two names, the cause and the effect");
      add_edges(edges, variables_in(std::span(words).first(1)),
                variables_in(std::span(words).last(1)));
    } else if (section_.ends_with("group")) {
      // A line of causes and a line of effects take turns.
      if (group_.empty()) {
        group_ = variables_in(words);
      } else {
        add_edges(edges, std::exchange(group_, {}), variables_in(words));
      }
    } else {
      throw InputError(
          "{} is none of Tetrad's sections; begin with addtemporal, forbiddirect or requiredirect",
          excerpt(line));
    }
  }

  Parameters finish() && {
    require_whole_group();
    std::erase_if(tiers_, [](const auto& tier) { return tier.second.members.empty(); });
    std::vector<std::string> lists;
    for (auto tier = tiers_.begin(); tier != tiers_.end(); ++tier) {
      const Tier& own = tier->second;
      if (own.has_no_edge_within) add_edges(parameters_.forbid, own.members, own.members);
      for (auto later = std::ranges::next(tier, 2, tiers_.end());
           own.reaches_only_next && later != tiers_.end(); ++later)
        add_edges(parameters_.forbid, own.members, later->second.members);
      std::vector<std::string> words;
      for (const Variable x : own.members) words.push_back(word_for(x));
      lists.push_back(fmt::to_string(fmt::join(words, ",")));
    }
    if (lists.size() > 1) {
      if (!parameters_.tiers.empty()) throw InputError("has tiers; leave out --tiers");
      parameters_.tiers = fmt::to_string(fmt::join(lists, ";"));
    }
    return std::move(parameters_);
  }

 private:
  struct Tier {
    Variables members;
    bool has_no_edge_within = false;
    bool reaches_only_next = false;
  };

  /// A line is such as "2* x y". A * forbids edges within the tier, and a - those that skip a tier.
  void read_tier(std::span<const std::string_view> words) {
    const std::optional<Index> number =
        parse_integer(words[0].substr(0, words[0].find_first_of("*-", 1)));
    if (!number) throw InputError("begin a tier with its number, not with {}", excerpt(words[0]));
    Tier& tier = tiers_[*number];
    tier.has_no_edge_within |= words[0].find('*') != kNotFound;
    tier.reaches_only_next |= words[0].find('-', 1) != kNotFound;
    std::ranges::copy(variables_in(words.subspan(1)), std::back_inserter(tier.members));
  }

  /// A * in a word stands for any text.
  [[nodiscard]] Variables variables_in(std::span<const std::string_view> words) const {
    Variables found;
    for (const std::string_view word : words) {
      const std::size_t before = found.size();
      for (Variable x = 0; x < std::ssize(names_) && word.find('*') != kNotFound; ++x) {
        if (fnmatch(std::string(word).c_str(), names_[x].c_str(), 0) == 0) found.push_back(x);
      }
      if (found.size() == before) found.push_back(variable_named(word, names_));
    }
    return found;
  }

  /// A name with one of the flags' separators goes by its position, padded to be no other's name.
  [[nodiscard]] std::string word_for(Variable x) const {
    return names_[x].find_first_of(",:;*") == kNotFound ? names_[x] : fmt::format("{:05}", x);
  }

  void add_edges(std::string& list, const Variables& causes, const Variables& effects) const {
    for (const Variable a : causes) {
      for (const Variable b : effects) {
        if (a != b)
          list += fmt::format("{}{}:{}", list.empty() ? "" : ",", word_for(a), word_for(b));
      }
    }
  }

  void require_whole_group() const {
    if (!group_.empty()) throw InputError("a group lacks its line of effects; add it");
  }

  Parameters parameters_;
  const std::vector<std::string>& names_;
  std::string section_;
  std::map<Index, Tier> tiers_;
  Variables group_;
};

}  // namespace

Parameters with_tetrad_knowledge(Parameters parameters, const std::string& path,
                                 const std::vector<std::string>& names) {
  if (path.empty()) return parameters;
  ByteStream bytes = open_stream(path);
  return with_error_context(path, [&] {
    KnowledgeReader reader(std::move(parameters), names);
    LineStream lines(decoded_text(std::move(bytes), ""));
    while (const std::optional<Line> line = lines.next()) {
      if (line->is_blank() || line->is_comment() || trim(line->text).starts_with("//")) continue;
      with_error_context(fmt::format("line {}", line->number), [&] { reader.read(line->text); });
    }
    return std::move(reader).finish();
  });
}

}  // namespace quadrat::bccd
