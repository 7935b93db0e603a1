// Gangway's memory as tensors, and tensors as Gangway's memory.
#pragma once

#include "exchange/tensor.hpp"
#include "memory/buffer.hpp"
#include "memory/resident.hpp"

namespace gw {

/// How a caller wants memory presented; see gw_dlpack_desc.
struct Export {
  const ElementType& type;
  gw_side side;
  uint64_t offset;
  uint32_t rank;
  const int64_t* shape;
  const int64_t* strides;
  bool read_only;
  bool label_as_cpu;
  std::shared_ptr<Stream> consumer;
};

/// These give the address of a DLManagedTensorVersioned.
uint64_t export_tensor(const std::shared_ptr<Buffer>& buffer, const Export& request);
uint64_t export_tensor(Resident& resident, const Export& request);

/// A buffer over a tensor, which stays its holder's until `take_over`.
class Import {
 public:
  /// Host memory goes to `home`.
  Import(Context& home, uint64_t managed, Stream* producer);

  const std::shared_ptr<Buffer>& buffer() const { return buffer_; }
  /// Call once nothing can fail any more.
  void take_over() noexcept { *owned_ = managed_; }

 private:
  uint64_t managed_;
  std::shared_ptr<uint64_t> owned_;
  std::shared_ptr<Buffer> buffer_;
};

}  // namespace gw
