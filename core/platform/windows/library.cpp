#include "platform/library.hpp"

#include <fstream>
#include <utility>

#include "platform/folders.hpp"
#include "platform/windows/win32.hpp"
#include "support/error.hpp"
#include "support/scope.hpp"

namespace gw {
namespace {

namespace fs = std::filesystem;

fs::path file_of(HMODULE module) {
  std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
  path.resize(GetModuleFileNameW(module, path.data(), UNICODE_STRING_MAX_CHARS));
  return path;
}

/// A library must be a file, which cannot be deleted while it is loaded. So each process removes what
/// earlier ones left. A new file is spared, since its process may be about to load it.
const fs::path& module_folder() {
  static const fs::path& folder = *[] {
    auto path = std::make_unique<fs::path>(fs::absolute(temporary_folder()) / "gangway-modules");
    std::error_code ignored;
    fs::create_directory(*path, ignored);
    const auto recent = fs::file_time_type::clock::now() - std::chrono::minutes(10);
    for (const auto& file : fs::directory_iterator(*path, ignored)) {
      if (file.last_write_time(ignored) < recent) DeleteFileW(file.path().c_str());
    }
    return path.release();
  }();
  return folder;
}

/// Gangway's threads outlive a FreeLibrary, so its code must too.
[[gnu::constructor]] void stay_loaded() {
  HMODULE self = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     reinterpret_cast<LPCWSTR>(&stay_loaded), &self);
}

}  // namespace

// A bare name is sought beside the program and in the system's folder, never in the working folder.
Library::Library(const std::string& name) : name_(name) {
  fs::path path = name;
  const bool bare = !path.has_parent_path();
  if (!bare) path = fs::absolute(path);
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);  // Or a damaged file would open a dialog.
  handle_ = LoadLibraryExW(path.c_str(), nullptr,
                           LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | (bare ? 0 : LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR));
  const DWORD error = GetLastError();
  SetThreadErrorMode(mode, nullptr);
  if (handle_) return;

  error_ = std::format("{}: {}", name, win32::message(error));
  if (error != ERROR_MOD_NOT_FOUND) return;
  // A missing dependency gives the same error. Loading the file as data needs none.
  const HMODULE data =
      LoadLibraryExW(path.c_str(), nullptr, LOAD_LIBRARY_AS_DATAFILE | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  absent_ = !data;
  if (absent_) return;
  FreeLibrary(data);
  error_ = std::format("{}: a library that it needs is missing (error {})", name, error);
}

Library Library::from_bytes(std::string_view bytes) {
  const fs::path path = module_folder() / (win32::random_name() + ".dll");
  std::ofstream file(path, std::ios::binary);
  file << bytes;
  file.close();
  if (!file) {
    const std::string why = std::generic_category().message(errno);
    DeleteFileW(path.c_str());
    fail(GW_ERROR_IO, "cannot write the module to {}: {}", path.string(), why);
  }
  Library library(path.string());
  if (!library) DeleteFileW(path.c_str());
  return library;
}

void* Library::find(const char* symbol) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), symbol));
}

fs::path Library::path() const { return file_of(static_cast<HMODULE>(handle_)); }

std::span<std::byte> Library::extent() const {
  auto* start = static_cast<std::byte*>(handle_);
  const auto* header = reinterpret_cast<const IMAGE_NT_HEADERS*>(
      start + static_cast<const IMAGE_DOS_HEADER*>(handle_)->e_lfanew);
  return {start, header->OptionalHeader.SizeOfImage};
}

void Library::close() noexcept {
  if (!handle_) return;
  FreeLibrary(static_cast<HMODULE>(std::exchange(handle_, nullptr)));
  attempt([&] {
    if (const fs::path file = name_; file.parent_path() == module_folder()) DeleteFileW(file.c_str());
  });
}

void* opengl_function(const char* name) {
  static const Library& opengl = *new Library("opengl32.dll");
  if (!opengl) return nullptr;
  if (void* function = opengl.find(name)) return function;  // Only those of OpenGL 1.1.
  const intptr_t found = reinterpret_cast<intptr_t (*)(const char*)>(opengl.find("wglGetProcAddress"))(name);
  return found >= -1 && found <= 3 ? nullptr
                                   : reinterpret_cast<void*>(found);  // Drivers differ in their null.
}

std::string describe_code_address(const void* address) {
  HMODULE module = nullptr;
  if (!GetModuleHandleExW(
          GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
          static_cast<LPCWSTR>(address), &module))
    return std::format("{}", address);
  return std::format("{}+{:#x}", win32::narrow(file_of(module).native()),
                     static_cast<const char*>(address) - reinterpret_cast<const char*>(module));
}

}  // namespace gw
