// What the machine gives this process.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace gw {

/// The CPUs that affinity and the cgroup's quota leave, at least 1. Read once.
unsigned usable_cpus();

/// The bytes of RAM, or the cgroup's limit if lower. Read once.
uint64_t usable_memory();

bool has_avx2_and_fma();

/// An empty variable counts as unset.
std::optional<std::string> environment(const char* name);

void on_fork_in_child(void (*handler)());

/// Names the calling thread for debuggers, and leaves the process's signals to its own threads.
void become_background_thread(const char* name);

}  // namespace gw
