#include "platform/system.hpp"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>
#include <vector>

namespace gw {
namespace {

namespace fs = std::filesystem;

/// The process's cgroup and its ancestors, each of which may hold a limit.
std::vector<fs::path> cgroups() {
  const fs::path root = "/sys/fs/cgroup";
  std::vector<fs::path> folders{root};
  std::ifstream list("/proc/self/cgroup");
  for (std::string line; std::getline(list, line);) {
    if (!line.starts_with("0::/")) continue;
    for (const auto& part : fs::path(line.substr(4))) folders.push_back(folders.back() / part);
  }
  return folders;
}

/// The positive numbers that a file begins with. "max" and -1, which mean no limit, give none.
std::vector<uint64_t> numbers(const fs::path& file) {
  std::vector<uint64_t> found;
  std::ifstream stream(file);
  for (int64_t number = 0; stream >> number && number > 0;) found.push_back(static_cast<uint64_t>(number));
  return found;
}

unsigned count_cpus() {
  cpu_set_t allowed;
  uint64_t cpus = sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0
                      ? static_cast<unsigned>(CPU_COUNT(&allowed))
                      : std::thread::hardware_concurrency();
  const auto apply = [&](uint64_t quota, uint64_t period) {
    cpus = std::min(cpus, (quota + period - 1) / period);
  };
  for (const auto& folder : cgroups()) {
    if (const auto both = numbers(folder / "cpu.max"); both.size() == 2) apply(both[0], both[1]);
  }
  const auto quota = numbers("/sys/fs/cgroup/cpu/cpu.cfs_quota_us");
  const auto period = numbers("/sys/fs/cgroup/cpu/cpu.cfs_period_us");
  if (!quota.empty() && !period.empty()) apply(quota[0], period[0]);
  return std::max(static_cast<unsigned>(cpus), 1U);
}

uint64_t count_memory() {
  auto bytes = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::vector<fs::path> files{"/sys/fs/cgroup/memory/memory.limit_in_bytes"};
  for (const auto& folder : cgroups()) files.push_back(folder / "memory.max");
  for (const auto& file : files) {
    for (const uint64_t limit : numbers(file)) bytes = std::min(bytes, limit);
  }
  return bytes;
}

}  // namespace

const char path_list_separator = ':';

unsigned usable_cpus() {
  static const unsigned cpus = count_cpus();
  return cpus;
}

uint64_t usable_memory() {
  static const uint64_t bytes = count_memory();
  return bytes;
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (!value || *value == '\0') return std::nullopt;
  return value;
}

void on_fork_in_child(void (*handler)()) { pthread_atfork(nullptr, nullptr, handler); }

bool exit_has_ended_threads() noexcept { return false; }

void become_background_thread(const char* name) {
  pthread_setname_np(pthread_self(), name);
  sigset_t signals;
  sigfillset(&signals);
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF}) {
    sigdelset(&signals, fault);
  }
  // Mono's collectors stop each thread that has run a callback with one of these, and wait for its answer.
  for (const int stop : {SIGPWR, SIGXCPU}) sigdelset(&signals, stop);
  for (int stop = SIGRTMIN; stop <= SIGRTMAX; ++stop) sigdelset(&signals, stop);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

}  // namespace gw
