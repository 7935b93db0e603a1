// c++.exe, which runs the cross compiler of Linux: conda-forge has no recent one that runs on Windows.
#include <windows.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <string>
#include <vector>

extern "C" {
#include "bridge.h"
}

namespace {

/// An argument may end in a path, as -IZ:\folder does.
std::string with_linux_path(std::string word) {
  const size_t colon = std::min(word.find(":\\"), word.find(":/"));
  if (colon == std::string::npos || colon == 0) return word;
  std::ranges::replace(word, '\\', '/');
  const auto drive = static_cast<char>(std::tolower(word[colon - 1]));
  const std::string root = drive == 'z' ? "" : std::getenv("WINEPREFIX") + std::string("/drive_") + drive;
  return word.replace(colon - 1, 2, root);
}

}  // namespace

int wmain(int count, wchar_t** given) {
  std::vector<std::string> words{COMPILER};
  for (int i = 1; i < count; ++i) words.push_back(with_linux_path(std::filesystem::path(given[i]).string()));
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  char* output = nullptr;
  size_t length = 0;
  const int status = find_bridge()->run(arguments.data(), &output, &length);
  DWORD written = 0;
  WriteFile(GetStdHandle(STD_ERROR_HANDLE), output, length, &written, nullptr);
  return status;
}
