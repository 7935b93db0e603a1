#include "emulator/cache.hpp"

#include <algorithm>
#include <vector>

#include "emulator/image.hpp"
#include "platform/folders.hpp"
#include "support/arithmetic.hpp"
#include "support/scope.hpp"

namespace gw::emulator {
namespace {

namespace fs = std::filesystem;
using Clock = fs::file_time_type::clock;

constexpr uint64_t cache_limit = 256 * mib;

void evict(const fs::path& folder) {
  std::error_code vanished;
  std::vector<std::tuple<fs::file_time_type, uint64_t, fs::path>> entries;
  for (const auto& file : fs::directory_iterator(folder)) {
    const uint64_t bytes = file.file_size(vanished);
    if (!vanished) entries.emplace_back(file.last_write_time(vanished), bytes, file.path());
  }
  std::ranges::sort(entries, std::greater{});
  uint64_t total = 0;
  for (const auto& [time, bytes, path] : entries) {
    total += bytes;
    if (total > cache_limit) fs::remove(path, vanished);
  }
}

}  // namespace

CacheEntry::CacheEntry(std::string key) : folder_(private_cache_folder("kernels")), key_(std::move(key)) {}

std::optional<Built> CacheEntry::read() const {
  if (!folder_) return std::nullopt;
  const auto file = read_whole_file(*folder_ / key_);
  if (!file || file->size() <= key_.size()) return std::nullopt;
  const std::string content = file->substr(key_.size());
  if (!file->starts_with(digest(content))) return std::nullopt;
  std::error_code ignored;
  fs::last_write_time(*folder_ / key_, Clock::now(), ignored);
  const size_t end = content.find('\0');
  return Built{content.substr(0, end), content.substr(end + 1)};
}

void CacheEntry::write(const Built& built) const {
  if (!folder_) return;
  // A full or read-only cache only costs time.
  attempt([&] {
    const std::string content = built.log.substr(0, built.log.find('\0')) + '\0' + built.library;
    fs::rename(ScratchFolder(*folder_).write(key_, digest(content) + content), *folder_ / key_);
    evict(*folder_);
  });
  remove_abandoned_folders(*folder_);
}

void remove_abandoned_folders(const fs::path& parent, const fs::path& sign) {
  // Each step of a compile makes a file, and none may take this long.
  const auto old = Clock::now() - std::chrono::hours(1);
  attempt([&] {
    std::error_code ignored;
    for (const auto& folder : fs::directory_iterator(parent)) {
      if (folder.path().filename().string().starts_with("gangway-") && !folder.is_symlink(ignored) &&
          fs::exists(folder.path() / sign, ignored) && folder.last_write_time(ignored) < old)
        fs::remove_all(folder, ignored);
    }
  });
}

}  // namespace gw::emulator
