// What the files of this folder share.
#pragma once

#include <windows.h>

#include <filesystem>
#include <format>
#include <memory>
#include <random>
#include <string>
#include <system_error>

namespace gw::win32 {

struct CloseValid {
  void operator()(HANDLE handle) const noexcept {
    if (handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
  }
};
using Handle = std::unique_ptr<void, CloseValid>;

// GCC's paths convert from and to UTF-8, whatever the code page.
inline std::wstring wide(std::string_view text) { return std::filesystem::path(text).native(); }

/// An unpaired surrogate becomes U+FFFD.
inline std::string narrow(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                                   static_cast<int>(bytes.size()), nullptr, nullptr));
  return bytes;
}

/// The system's words for an error, in UTF-8.
inline std::string message(DWORD error = GetLastError()) {
  std::wstring text(512, L'\0');
  text.resize(FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, error, 0,
                             text.data(), static_cast<DWORD>(text.size()), nullptr));
  text.erase(text.find_last_not_of(L".\r\n ") + 1);
  return std::format("{} (error {})", narrow(text), error);
}

inline std::string random_name() {
  std::random_device random;
  return std::format("{:08x}{:08x}", random(), random());
}

/// Null if this version of Windows does not have it.
template <class Function>
Function* system_function(const wchar_t* library, const char* name) noexcept {
  return reinterpret_cast<Function*>(
      reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(library), name)));
}

}  // namespace gw::win32
