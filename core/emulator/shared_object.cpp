#include "emulator/shared_object.hpp"

#include <elf.h>

#include <algorithm>

#include "platform/system.hpp"
#include "support/error.hpp"

namespace gw {
namespace {

using Symbol = SharedObject::Symbol;

template <class T>
T read_at(const std::string& bytes, uint64_t table, uint64_t index = 0) {
  T value{};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value, table + index * sizeof value);
  return value;
}

/// Addresses count from the library's start.
std::vector<Symbol> read_symbols(const std::string& bytes) {
  const auto header = read_at<Elf64_Ehdr>(bytes, 0);
  std::vector<Symbol> symbols;
  for (unsigned section = 0; section < header.e_shnum; ++section) {
    const auto table = read_at<Elf64_Shdr>(bytes, header.e_shoff, section);
    if (table.sh_type != SHT_SYMTAB) continue;
    const uint64_t names = read_at<Elf64_Shdr>(bytes, header.e_shoff, table.sh_link).sh_offset;
    for (uint64_t i = 0; i < table.sh_size / sizeof(Elf64_Sym); ++i) {
      const auto symbol = read_at<Elf64_Sym>(bytes, table.sh_offset, i);
      const int type = ELF64_ST_TYPE(symbol.st_info);
      if (symbol.st_shndx == SHN_UNDEF || (type != STT_FUNC && type != STT_OBJECT && type != STT_TLS))
        continue;
      symbols.push_back({&bytes.at(names + symbol.st_name),
                         type == STT_FUNC     ? Symbol::Kind::function
                         : type == STT_OBJECT ? Symbol::Kind::variable
                                              : Symbol::Kind::thread_local_variable,
                         reinterpret_cast<std::byte*>(symbol.st_value), symbol.st_size});
    }
  }
  return symbols;
}

void make_data_writable(std::string& bytes) {
  const auto header = read_at<Elf64_Ehdr>(bytes, 0);
  for (unsigned i = 0; i < header.e_phnum; ++i) {
    auto segment = read_at<Elf64_Phdr>(bytes, header.e_phoff, i);
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_X)) continue;
    segment.p_flags |= PF_W;
    bytes.replace(header.e_phoff + i * sizeof segment, sizeof segment, reinterpret_cast<char*>(&segment),
                  sizeof segment);
  }
}

Library load(std::string& bytes) {
  make_data_writable(bytes);
  Library library = Library::from_bytes(bytes);
  if (!library)
    fail(GW_ERROR_BAD_FILE, CudaResult::invalid_image, "cannot load the module: {}", library.error());
  return library;
}

}  // namespace

SharedObject::SharedObject(std::string bytes, const char* anchor)
    : symbols_(read_symbols(bytes)), library_(load(bytes)), anchor_(library_.find(anchor)) {
  const auto known = std::ranges::find(symbols_, anchor, &Symbol::name);
  if (!anchor_ || known == symbols_.end()) {
    library_.close();
    fail(GW_ERROR_BAD_FILE, CudaResult::invalid_image, "the module has no symbol table");
  }
  const uintptr_t base = reinterpret_cast<uintptr_t>(anchor_) - reinterpret_cast<uintptr_t>(known->address);
  for (Symbol& symbol : symbols_)
    symbol.address = reinterpret_cast<std::byte*>(base + reinterpret_cast<uintptr_t>(symbol.address));
}

SharedObject::~SharedObject() { library_.close(); }

std::vector<std::string> shared_object_options() {
  std::vector<std::string> options{"-shared", "-fPIC", "-fvisibility=hidden",
                                   "-Wl,--no-undefined,-z,separate-code,-z,norelro"};
  if (has_avx2_and_fma()) options.insert(options.end(), {"-mavx2", "-mfma"});
  return options;
}

std::string shared_object_target() { return has_avx2_and_fma() ? "linux-x64-avx2" : "linux-x64"; }

}  // namespace gw
