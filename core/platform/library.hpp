#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace gw {

/// A shared library, loaded at run time. It stays loaded unless `close` is called.
class Library {
 public:
  /// False if it does not load; `error` then says why.
  explicit Library(const std::string& name);
  /// A private copy of the library whose file holds `bytes`. It is false, likewise, if that does not load.
  static Library from_bytes(std::string_view bytes);

  explicit operator bool() const { return handle_ != nullptr; }
  const std::string& error() const { return error_; }
  /// Whether the failure was that there is no such file.
  bool absent() const { return absent_; }

  /// Null if there is none.
  void* find(const char* symbol) const;
  std::filesystem::path path() const;
  /// All the addresses that its code and data cover.
  std::span<std::byte> extent() const;
  void close() noexcept;

 private:
  void* handle_ = nullptr;
  std::string name_;
  std::string error_;
  bool absent_ = false;
  int file_in_memory_ = -1;
};

/// A function of the system's OpenGL, or null if there is no OpenGL or no such function. On Windows it is
/// good only for the calling thread's current context.
void* opengl_function(const char* name);

/// The module, and the function or offset, that hold a code address.
std::string describe_code_address(const void* address);

}  // namespace gw
