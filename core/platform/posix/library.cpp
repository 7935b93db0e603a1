#include "platform/library.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <format>
#include <system_error>
#include <utility>

#include "support/error.hpp"
#include "support/scope.hpp"

namespace gw {
namespace {

/// dlopen returns the library that it already has for a path that it has seen, and descriptor numbers are
/// reused. So each load spells its path differently, with its own run of "./" and "/". A debugger opens
/// the same path, to which "self" would be another process.
std::string unique_path(int descriptor) {
  static std::atomic<uint64_t> loads = 0;
  std::string path = std::format("/proc/{}/fd/", std::filesystem::read_symlink("/proc/self").string());
  for (uint64_t bits = ++loads; bits; bits >>= 1) path += bits & 1 ? "./" : "/";
  return path + std::to_string(descriptor);
}

}  // namespace

Library::Library(const std::string& name)
    : handle_(dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)), name_(name) {
  if (handle_) return;
  error_ = dlerror();
  // A library whose dependency is missing fails with ENOENT too, but the message then names the dependency.
  absent_ = error_.starts_with(name_ + ":") && error_.ends_with(strerror(ENOENT));
}

// A file in memory needs no folder that allows execution, and leaves nothing behind.
Library Library::from_bytes(std::string_view bytes) {
  const int file = memfd_create("gangway-module", MFD_CLOEXEC);
  const OnFailure close_file([&] { ::close(file); });
  if (file < 0 || write(file, bytes.data(), bytes.size()) != std::ssize(bytes))
    fail(GW_ERROR_IO, "cannot make a file in memory for the module: {}",
         std::generic_category().message(errno));
  Library library(unique_path(file));
  library.file_in_memory_ = file;
  if (!library) library.close();
  return library;
}

void* Library::find(const char* symbol) const { return dlsym(handle_, symbol); }

std::filesystem::path Library::path() const {
  link_map* map = nullptr;
  return dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map)) == 0 ? map->l_name : name_.c_str();
}

std::span<std::byte> Library::extent() const {
  struct Search {
    link_map* map = nullptr;
    uint64_t end = 0;
  } search;
  dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&search.map));
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t, void* data) {
        auto& [map, end] = *static_cast<Search*>(data);
        if (library->dlpi_addr != map->l_addr) return 0;
        for (const auto& segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
          if (segment.p_type == PT_LOAD) end = std::max(end, segment.p_vaddr + segment.p_memsz);
        }
        return 1;
      },
      &search);
  return {reinterpret_cast<std::byte*>(search.map->l_addr), search.end};
}

void Library::close() noexcept {
  if (handle_) dlclose(std::exchange(handle_, nullptr));
  if (file_in_memory_ >= 0) ::close(std::exchange(file_in_memory_, -1));
}

void* opengl_function(const char* name) {
  static const Library& opengl = *[] {
    const Library neutral("libOpenGL.so.0");
    return new Library(neutral ? neutral : Library("libGL.so.1"));
  }();
  return opengl ? opengl.find(name) : nullptr;
}

std::string describe_code_address(const void* address) {
  Dl_info info{};
  if (dladdr(address, &info) == 0) return std::format("{}", address);
  const auto offset = static_cast<const char*>(address) - static_cast<const char*>(info.dli_fbase);
  const auto place = std::format("{}+{:#x}", info.dli_fname, offset);
  return info.dli_sname ? std::format("{} ({})", info.dli_sname, place) : place;
}

}  // namespace gw
