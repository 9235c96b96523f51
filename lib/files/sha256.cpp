#include "files/sha256.hpp"

#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>

#include "core/base/error.hpp"
#include "core/base/threads.hpp"
#include "files/files.hpp"

namespace quadrat {
namespace {

void require(bool succeeded) {
  if (!succeeded) throw Error("OpenSSL cannot compute a SHA-256; check its installation");
}

}  // namespace

Sha256::Sha256() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  require(context_ && EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr) == 1);
}

void Sha256::add(std::span<const std::byte> bytes) {
  require(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1);
}

std::string Sha256::finish() {
  std::array<unsigned char, 32> digest{};
  require(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr) == 1);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

void BackgroundSha256::add(std::string_view text) {
  constexpr std::size_t kWorthAThread = std::size_t{1} << 20;
  waiting_ += text;
  if (waiting_.size() < kWorthAThread) return;
  if (busy_.valid()) busy_.get();
  in_hand_.swap(waiting_);
  waiting_.clear();
  busy_ = std::async(default_threads() > 1 ? std::launch::async : std::launch::deferred,
                     [this] { hash_.add(in_hand_); });
}

std::string BackgroundSha256::finish() {
  if (busy_.valid()) busy_.get();
  hash_.add(waiting_);
  return hash_.finish();
}

std::string sha256_of_file(const std::string& path) {
  return sha256_of_files({path});
}

std::string sha256_of_files(const std::vector<std::string>& paths) {
  Sha256 hash;
  for (const std::string& path : paths) {
    const ByteStream next = open_stream(path);
    for (std::string_view block = next(); !block.empty(); block = next()) hash.add(block);
  }
  return hash.finish();
}

}  // namespace quadrat
