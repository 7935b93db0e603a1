#include "platform/folders.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "platform/system.hpp"
#include "support/error.hpp"

namespace gw {

namespace fs = std::filesystem;

std::optional<fs::path> private_cache_folder(const char* name) {
  fs::path cache = environment("XDG_CACHE_HOME").value_or("");
  if (!cache.is_absolute()) cache = fs::path(environment("HOME").value_or("")) / ".cache";
  if (!cache.is_absolute()) return std::nullopt;

  fs::path folder = cache / "gangway" / name;
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status{};
  if (stat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != geteuid() ||
      (status.st_mode & (S_IWGRP | S_IWOTH)))
    return std::nullopt;
  return folder;
}

fs::path temporary_folder() { return environment("TMPDIR").value_or("/tmp"); }

ScratchFolder::ScratchFolder(const fs::path& parent) {
  std::string name = fs::absolute(parent) / "gangway-XXXXXX";
  if (!mkdtemp(name.data()))
    fail(GW_ERROR_IO, "cannot make a folder in {}: {}", parent.string(),
         std::generic_category().message(errno));
  path_ = name;
}

}  // namespace gw
