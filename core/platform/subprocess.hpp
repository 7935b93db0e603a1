#pragma once

#include <string>
#include <vector>

namespace gw {

struct SubprocessResult {
  /// The exit status, or 128 plus a signal's number. 0 too where the application reaps all children itself.
  int status = 0;
  std::string output;  ///< Standard output and standard error.
};

/// Runs a program from PATH, with no shell, and waits for it. Throws std::system_error if it does not start.
SubprocessResult run_subprocess(const std::vector<std::string>& command);

}  // namespace gw
