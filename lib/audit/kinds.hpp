#pragma once

#include <span>
#include <string>
#include <string_view>

#include "audit/audited_file.hpp"

/// Says how to audit and compare each kind of file.
namespace quadrat {

struct Kind {
  std::string_view name;

  void (*examine)(audit::AuditedFile& file);
  /// This is what it may hold or lack, or name differently, and still give the same answer.
  std::span<const std::string_view> extras;
  /// Datasets that choose among values that tie, and so may differ where those values agree.
  std::span<const std::string_view> choices;
};

/// Refuses one that this version does not know. `path` is for the message.
const Kind& kind_named(const std::string& name, const std::string& path);

}  // namespace quadrat
