// Arrays, buffers and resident arrays to and from .npy files.
#pragma once

#include "exchange/npy_format.hpp"
#include "platform/data_file.hpp"
#include "transfer/copy.hpp"

namespace gw {

/// A file that is open for loading.
class NpyFile {
  const ElementType* type_;  // Checked before the file is opened.
  InputFile file_;

 public:
  /// With a `type`, refuses a file of another.
  explicit NpyFile(const std::string& path, const ElementType* type = nullptr);

  NpyReader reader;

  /// The array that holds the reader's slices; see gw_npy_get_array_desc.
  ArrayShape array_shape(uint32_t channels) const;
  /// Fills all of an object, which must fit those slices.
  void load(const Endpoint& memory);

 private:
  void check_fit(const Endpoint& memory) const;
};

/// Only an array needs no `type`. With no `shape`, the object's own is saved.
void save_npy(const std::string& path, const Endpoint& memory, const ElementType* type,
              const std::optional<NpyShape>& shape);
void save_npy_header(const std::string& path, const ElementType& type, const NpyShape& shape);

}  // namespace gw
