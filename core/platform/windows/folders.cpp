#include "platform/folders.hpp"

#include "platform/system.hpp"
#include "platform/windows/win32.hpp"
#include "support/error.hpp"

namespace gw {

namespace fs = std::filesystem;

// The user's profile holds both folders, and what is made in it is closed to other users.

std::optional<fs::path> private_cache_folder(const char* name) {
  const fs::path cache = environment("LOCALAPPDATA").value_or("");
  if (!cache.is_absolute()) return std::nullopt;
  fs::path folder = cache / "gangway" / name;
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) return std::nullopt;
  return folder;
}

fs::path temporary_folder() {
  std::wstring folder(MAX_PATH + 1, L'\0');
  folder.resize(GetTempPathW(MAX_PATH + 1, folder.data()));
  return folder;
}

ScratchFolder::ScratchFolder(const fs::path& parent)
    : path_(fs::absolute(parent) / ("gangway-" + win32::random_name())) {
  if (CreateDirectoryW(path_.c_str(), nullptr)) return;
  const std::string why = win32::message();
  fail(GW_ERROR_IO, "cannot make a folder in {}: {}", parent.string(), why);
}

}  // namespace gw
