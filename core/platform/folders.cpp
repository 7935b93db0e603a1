#include "platform/folders.hpp"

#include <cerrno>
#include <fstream>
#include <sstream>

#include "support/error.hpp"

namespace gw {

namespace fs = std::filesystem;

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::write(const fs::path& name, std::string_view content) const {
  fs::path path = path_ / name;
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  std::ofstream file(path, std::ios::binary);
  file << content;
  file.close();
  if (!file) fail(GW_ERROR_IO, "cannot write {}: {}", path.string(), std::generic_category().message(errno));
  return path;
}

std::optional<std::string> read_whole_file(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  std::ostringstream content;
  if (!(content << file.rdbuf())) return std::nullopt;
  return std::move(content).str();
}

}  // namespace gw
