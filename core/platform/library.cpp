#include "platform/library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <cerrno>
#include <cstring>
#include <format>
#include <utility>

namespace gw {

Library::Library(const std::string& name)
    : handle_(dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)), name_(name) {
  if (!handle_) error_ = dlerror();
}

// A missing dependency gives the same errno, under the dependency's name.
bool Library::absent() const { return error_.starts_with(name_ + ":") && error_.ends_with(strerror(ENOENT)); }

void* Library::find(const char* symbol) const { return dlsym(handle_, symbol); }

std::filesystem::path Library::path() const {
  link_map* map = nullptr;
  return dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map)) == 0 ? map->l_name : name_.c_str();
}

void Library::close() noexcept {
  if (handle_) dlclose(std::exchange(handle_, nullptr));
}

std::string describe_code_address(const void* address) {
  Dl_info info{};
  if (dladdr(address, &info) == 0) return std::format("{}", address);
  const auto offset = static_cast<const char*>(address) - static_cast<const char*>(info.dli_fbase);
  const auto place = std::format("{}+{:#x}", info.dli_fname, offset);
  return info.dli_sname ? std::format("{} ({})", info.dli_sname, place) : place;
}

}  // namespace gw
