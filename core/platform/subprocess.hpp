#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace gw {

struct SubprocessLimits {
  /// After this the program is ended, with all that it started. 0 is no limit.
  std::chrono::seconds time{0};
  size_t output_bytes = SIZE_MAX;          ///< The rest is dropped.
  std::filesystem::path temporary_folder;  ///< For the program's own files, unless it is empty.
};

struct SubprocessResult {
  /// The exit status, or 128 plus a signal's number. 0 too where the application reaps all children itself.
  int status = 0;
  std::string output;  ///< Standard output and standard error.
  bool timed_out = false;
};

/// Runs a program from PATH, with no shell, and waits for it. Throws std::system_error if it does not start.
SubprocessResult run_subprocess(const std::vector<std::string>& command, const SubprocessLimits& limits = {});

}  // namespace gw
