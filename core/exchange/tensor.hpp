#pragma once

#include <memory>
#include <vector>

#include "exchange/element.hpp"

namespace gw {

/// Checked extents and strides, counted in elements from the one whose indices are all 0.
struct TensorLayout {
  /// Null strides are C order.
  TensorLayout(int64_t rank, const int64_t* shape, const int64_t* strides);

  std::vector<int64_t> shape;
  std::vector<int64_t> strides;
  uint64_t count = 1;
  uint64_t before = 0;  ///< How far negative strides reach back.
  uint64_t span = 1;    ///< From the lowest element to the highest, both included.
  bool contiguous = true;
};

/// What a DLPack tensor says, in Gangway's terms.
struct Tensor {
  enum class Space { host, pinned, device };

  TensorLayout layout;
  uint64_t address = 0;  ///< Of the element whose indices are all 0.
  Space space = Space::host;
  int32_t ordinal = 0;
  gw_element element{};  ///< 0 if there is none for the type.
  uint64_t element_size = 0;
  bool read_only = false;
  bool copied = false;

  /// Refuses to be read as elements of another type; see gw_dlpack_check_element.
  void require_element(gw_element wanted, uint64_t wanted_size) const;
};

// These work on the address of a DLManagedTensorVersioned.

/// Checks and describes one.
Tensor read_tensor(uint64_t address);

/// Makes one, which holds `keeper` until its deleter runs.
uint64_t publish_tensor(Tensor tensor, std::shared_ptr<void> keeper);

/// Calls its deleter.
void delete_tensor(uint64_t address);

/// These take over a DLManagedTensor and give one of the above, and the reverse.
uint64_t from_unversioned(uint64_t address);
uint64_t to_unversioned(uint64_t address);

}  // namespace gw
