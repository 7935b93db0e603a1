// What compiling leaves on disk, and the limits on it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace gw::emulator {

struct Built {
  std::string log;
  std::string library;  ///< Empty after an error.
};

/// An entry is a checksum, the log, a NUL and the library. It is renamed into place, so that no reader sees
/// half of it.
class CacheEntry {
 public:
  explicit CacheEntry(std::string key);

  std::optional<Built> read() const;
  /// Evicts the entries that were used longest ago, if the cache has grown too large.
  void write(const Built& built) const;

 private:
  std::optional<std::filesystem::path> folder_;
  std::string key_;
};

/// Removes the scratch folders in `parent` that killed processes left. With a `sign`, only those that hold
/// it.
void remove_abandoned_folders(const std::filesystem::path& parent, const std::filesystem::path& sign = {});

}  // namespace gw::emulator
