#pragma once

#include <cstddef>
#include <future>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct evp_md_ctx_st;

namespace quadrat {

class Sha256 {
 public:
  Sha256();
  void add(std::span<const std::byte> bytes);
  void add(std::string_view text) { add(std::as_bytes(std::span(text))); }
  /// The digest in lower-case hexadecimal.
  std::string finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

/// Does the same on a thread of its own, while the caller goes on to use the text.
class BackgroundSha256 {
 public:
  void add(std::string_view text);
  std::string finish();

 private:
  Sha256 hash_;
  std::string waiting_;
  std::string in_hand_;
  /// It comes last, since it waits for its thread when it goes.
  std::future<void> busy_;
};

std::string sha256_of_file(const std::string& path);
/// Takes their bytes one after the other.
std::string sha256_of_files(const std::vector<std::string>& paths);

}  // namespace quadrat
