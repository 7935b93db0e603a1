#include "support/process.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <gangway/library.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/internal/catch_test_failure_exception.hpp>
#include <fstream>
#include <span>
#include <sstream>
#include <system_error>

namespace support {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  for (const std::string& change : changes) {
    const std::string prefix = change.substr(0, change.find('=')) + '=';
    std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(prefix); });
    if (change.starts_with(prefix)) entries.push_back(change);
  }
  return entries;
}

int exit_code_of(pid_t child) {
  int status = 0;
  if (waitpid(child, &status, 0) != child) throw std::system_error(errno, std::generic_category(), "waitpid");
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

Outcome run_process(std::vector<std::string> command, const std::vector<std::string>& environment) {
  const TemporaryFolder folder;
  const std::filesystem::path log = folder / "output";
  std::vector<std::string> entries = environment_with(environment);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, command.front().c_str(), &actions, nullptr,
                                 null_terminated(command).data(), null_terminated(entries).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), command.front());

  Outcome outcome{exit_code_of(child)};
  std::getline(std::ifstream(log), outcome.output, '\0');
  return outcome;
}

std::vector<std::string> this_program() {
  const std::string path = std::filesystem::read_symlink("/proc/self/exe");
  const char* emulator = std::getenv("PORT_RUN");
  return emulator ? std::vector<std::string>{emulator, path} : std::vector{path};
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"  // glibc 2.28 has no mallinfo2.
uint64_t heap_bytes() { return static_cast<uint32_t>(mallinfo().uordblks); }
#pragma GCC diagnostic pop

int64_t thread_count() {
  return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task"));
}

void in_new_process(const std::function<void()>& work) {
  constexpr int skipped = 77;
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    try {
      work();
    } catch (const std::exception& failure) {
      std::fprintf(stderr, "%s\n", failure.what());
      std::_Exit(EXIT_FAILURE);
    } catch (const Catch::TestSkipException&) {
      std::fflush(nullptr);
      std::_Exit(skipped);
    }
    std::_Exit(EXIT_SUCCESS);
  }
  const int exit_code = exit_code_of(child);
  if (exit_code == skipped) SKIP();
  REQUIRE(exit_code == 0);
}

std::set<std::string> exported_functions() {
  Dl_info library{};
  REQUIRE(dladdr(gw_library_get_version(), &library) != 0);
  const std::string file = (std::ostringstream() << std::ifstream(library.dli_fname).rdbuf()).str();
  const auto* header = reinterpret_cast<const Elf64_Ehdr*>(file.data());
  const std::span sections(reinterpret_cast<const Elf64_Shdr*>(&file[header->e_shoff]), header->e_shnum);
  std::set<std::string> names;
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_type != SHT_DYNSYM) continue;
    for (const Elf64_Sym& symbol : std::span(reinterpret_cast<const Elf64_Sym*>(&file[section.sh_offset]),
                                             section.sh_size / sizeof(Elf64_Sym))) {
      if (symbol.st_shndx == SHN_UNDEF || ELF64_ST_TYPE(symbol.st_info) != STT_FUNC) continue;
      names.emplace(&file[sections[section.sh_link].sh_offset + symbol.st_name]);
    }
  }
  REQUIRE(names.contains("gw_copy"));
  return names;
}

}  // namespace support
