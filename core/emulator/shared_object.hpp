// Loads what the host's compiler made, and reads its ELF symbol table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "platform/library.hpp"

namespace gw {

/// A private copy of a shared library, loaded from its bytes. All of its data is writable.
class SharedObject {
 public:
  struct Symbol {
    enum class Kind { function, variable, thread_local_variable };

    std::string name;
    Kind kind;
    std::byte* address;  ///< Means nothing for a thread-local variable.
    uint64_t size;
  };

  /// `bytes` must come from a linker, and export the symbol `anchor`.
  SharedObject(std::string bytes, const char* anchor);
  SharedObject(const SharedObject&) = delete;
  ~SharedObject();

  void* anchor() const { return anchor_; }

  /// All that it defines, exported or not.
  const std::vector<Symbol>& symbols() const { return symbols_; }

 private:
  std::vector<Symbol> symbols_;
  Library library_;
  void* anchor_;
};

/// The compiler's options that make a SharedObject's bytes for this processor.
std::vector<std::string> shared_object_options();

/// Names the processors that can run what those options make.
std::string shared_object_target();

}  // namespace gw
