#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace gw {

/// Makes a folder in the user's cache. None if that fails, or if anyone else could write to it.
std::optional<std::filesystem::path> private_cache_folder(const char* name);

std::filesystem::path temporary_folder();

/// A new folder that only this user can enter. It is removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder() : ScratchFolder(temporary_folder()) {}
  explicit ScratchFolder(const std::filesystem::path& parent);
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

  /// Writes a file in the folder, with the folders that lead to it, and gives its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

/// None if it cannot be read.
std::optional<std::string> read_whole_file(const std::filesystem::path& path);

}  // namespace gw
