// What the machine gives this process.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "support/process.hpp"

namespace gw {

/// What parts the folders in a variable such as PATH.
extern const char path_list_separator;

/// The CPUs that affinity and a cgroup's quota leave, at least 1. Read once.
unsigned usable_cpus();

/// The bytes of RAM, or the limit of the process's cgroup or job if lower. Read once.
uint64_t usable_memory();

/// In UTF-8. An empty variable counts as unset.
std::optional<std::string> environment(const char* name);

void on_fork_in_child(void (*handler)());

/// Windows ends a process's other threads, wherever they are, before it runs its libraries' destructors.
bool exit_has_ended_threads() noexcept;

/// Whether Gangway's threads are gone, perhaps with its locks, so that no call can be served.
inline bool orphaned() noexcept { return forked.load(std::memory_order_relaxed) || exit_has_ended_threads(); }

/// Names the calling thread for debuggers, and leaves the process's signals to its own threads.
void become_background_thread(const char* name);

}  // namespace gw
