// Child processes, for what ends or spoils a process or depends on its environment.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace support {

struct Outcome {
  int exit_code = 0;   ///< 128 plus the signal's number, if one ended the process.
  std::string output;  ///< Both stdout and stderr.
};

/// Runs a program to its end. An entry of `environment` is NAME=VALUE, or NAME alone to unset it.
Outcome run_process(std::vector<std::string> command, const std::vector<std::string>& environment = {});

/// The command that starts this program, which under qemu is more than its path.
std::vector<std::string> this_program();

int64_t thread_count();
/// What malloc has handed out and not got back.
uint64_t heap_bytes();

/// The functions that the loaded library exports.
std::set<std::string> exported_functions();

/// Runs a test case of this program in a new process, and requires that it passes. Tag that case
/// "[.child]", so that it runs only here. Gives its output.
std::string run_child(const std::string& test_name, const std::vector<std::string>& environment = {});

/// Runs `work` in a fork of this process, which has not used Gangway, and requires that it ends
/// within a minute and throws nothing. It checks with `ok` and `expect`, and may SKIP. Not on Windows.
void in_new_process(const std::function<void()>& work);

/// A new empty folder, removed with its content.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace support
