#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "exchange/element.hpp"

namespace gw {

/// Elements pass between a file and a device in pieces of this size.
inline constexpr uint64_t npy_chunk_bytes = uint64_t{16} << 20;

/// What stands before the elements in a file of one dimension.
std::string npy_header(const ElementType& type, uint64_t count);

/// A .npy file whose header has been checked against its size and the element type wanted.
class NpyReader {
 public:
  /// Fills `bytes` from an offset. It is never asked for anything past the file's size.
  using Source = std::function<void(uint64_t offset, std::span<std::byte> bytes)>;
  using Sink = std::function<void(uint64_t offset, std::span<const std::byte> bytes)>;

  NpyReader(std::string name, uint64_t file_size, Source source, const ElementType& type);

  uint64_t count() const { return count_; }

  /// Delivers the elements in C order and native byte order.
  void read(const Sink& sink) const;

 private:
  std::string read_dictionary(uint64_t file_size);
  void check_type(std::string_view descr);
  void check_size(uint64_t file_size);

  std::string name_;
  Source source_;
  ElementType type_;
  std::vector<uint64_t> shape_;
  uint64_t data_offset_ = 0;
  uint64_t count_ = 0;
  bool swapped_ = false;
  bool transposed_ = false;
};

/// The elements of a whole file in memory.
std::vector<std::byte> decode_npy(std::span<const std::byte> file, gw_element element);

}  // namespace gw
