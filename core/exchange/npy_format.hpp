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

using NpyShape = std::vector<uint64_t>;

/// As Python writes a tuple.
std::string shape_text(const NpyShape& shape);
/// `too_large` if it overflows.
uint64_t element_count(const NpyShape& shape);

/// What stands before the elements in a file.
std::string npy_header(const ElementType& type, const NpyShape& shape);

/// A .npy file whose header has been checked against its size, and against the type wanted if there is one.
class NpyReader {
 public:
  /// Fills `bytes` from an offset. It is never asked for anything past the file's size.
  using Source = std::function<void(uint64_t offset, std::span<std::byte> bytes)>;

  NpyReader(std::string name, uint64_t file_size, Source source, const ElementType* wanted);

  const std::string& name() const { return name_; }
  const ElementType& type() const { return *type_; }
  /// These two describe the slices that are selected, which at first are all.
  const NpyShape& shape() const { return shape_; }
  uint64_t count() const { return element_count(shape_); }

  /// Leaves only these slices along the first axis. Call it at most once, before reading.
  void select(uint64_t first, uint64_t count);
  /// Gives the next whole elements, in C order and native byte order.
  void read_next(std::span<std::byte> bytes);

 private:
  std::string read_dictionary(uint64_t file_size);
  void check_size(uint64_t file_size) const;
  std::vector<std::byte> read_fortran_slices() const;

  std::string name_;
  Source source_;
  const ElementType* type_ = nullptr;
  NpyShape shape_;
  uint64_t data_offset_ = 0;  // Of the next byte to read.
  uint64_t stored_slices_ = 1;
  bool swapped_ = false;
  bool transposed_ = false;
  std::function<void(std::span<std::byte>)> gather_;  // Of a Fortran-order file, once it is being read.
};

/// The elements of a whole file in memory.
std::vector<std::byte> decode_npy(std::span<const std::byte> file, gw_element element);

}  // namespace gw
