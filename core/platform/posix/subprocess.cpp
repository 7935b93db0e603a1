#include "platform/subprocess.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <system_error>
#include <utility>

#include "support/scope.hpp"

namespace gw {
namespace {

using Clock = std::chrono::steady_clock;

/// Gives an errno value.
int spawn(char* const* arguments, char* const* variables, int output, bool own_group, pid_t& child) noexcept {
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (own_group) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  const int error = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments, variables);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return error;
}

bool readable_by(int descriptor, Clock::time_point deadline) {
  for (auto now = Clock::now(); now < deadline; now = Clock::now()) {
    pollfd wanted{descriptor, POLLIN};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - now);
    if (poll(&wanted, 1, static_cast<int>(std::min<int64_t>(left.count(), INT_MAX))) > 0) return true;
  }
  return false;
}

}  // namespace

SubprocessResult run_subprocess(const std::vector<std::string>& command, const SubprocessLimits& limits) {
  std::vector<char*> arguments(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) arguments[i] = const_cast<char*>(command[i].c_str());
  std::string temporary = "TMPDIR=" + limits.temporary_folder.string();
  std::vector<char*> variables;
  if (!limits.temporary_folder.empty()) variables.push_back(temporary.data());
  for (char** entry = environ; entry && *entry; ++entry) {
    if (limits.temporary_folder.empty() || !std::string_view(*entry).starts_with("TMPDIR="))
      variables.push_back(*entry);
  }
  variables.push_back(nullptr);

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  const OnFailure close_pipe([&] { close(ends[0]); });
  const bool timed = limits.time.count() > 0;
  pid_t child = 0;
  const int error = spawn(arguments.data(), variables.data(), ends[1], timed, child);
  close(ends[1]);
  if (error) throw std::system_error(error, std::generic_category());

  SubprocessResult result;
  std::array<char, 4096> chunk{};
  for (const auto deadline = Clock::now() + limits.time;;) {
    result.timed_out = timed && !readable_by(ends[0], deadline);
    const ssize_t count =
        result.timed_out ? 0 : TEMP_FAILURE_RETRY(read(ends[0], chunk.data(), chunk.size()));
    if (count <= 0) break;
    result.output.append(chunk.data(), std::min<size_t>(count, limits.output_bytes - result.output.size()));
  }
  if (result.timed_out) kill(-child, SIGKILL);
  close(std::exchange(ends[0], -1));
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  result.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  // POSIX lets posix_spawn succeed, and the child say in this way that it could not start. qemu does so.
  if (result.status == 127 && result.output.empty()) throw std::system_error(ENOENT, std::generic_category());
  return result;
}

}  // namespace gw
