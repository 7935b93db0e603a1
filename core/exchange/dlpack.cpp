// The one file that knows DLPack's structs.
#include <dlpack/dlpack.h>

#include "exchange/tensor.hpp"
#include "support/arithmetic.hpp"

namespace gw {
namespace {

DLDataType dtype_of(const ElementType& type) {
  const DLDataTypeCode code = type.kind == 'b'   ? kDLBool
                              : type.kind == 'i' ? kDLInt
                              : type.kind == 'u' ? kDLUInt
                              : type.kind == 'f' ? kDLFloat
                              : type.kind == 'B' ? kDLBfloat
                                                 : kDLComplex;
  return {static_cast<uint8_t>(code), static_cast<uint8_t>(8 * type.size), 1};
}

gw_element element_of(DLDataType dtype) {
  for (const ElementType& type : element_types) {
    const DLDataType known = dtype_of(type);
    if (known.code == dtype.code && known.bits == dtype.bits && dtype.lanes == 1) return type.element;
  }
  return {};
}

Tensor::Space space_of(DLDeviceType type) {
  switch (type) {
    case kDLCPU: return Tensor::Space::host;
    case kDLCUDAHost: return Tensor::Space::pinned;
    case kDLCUDA:
    case kDLCUDAManaged: return Tensor::Space::device;
    default:
      fail(GW_ERROR_NOT_SUPPORTED, "the tensor has device type {}, which is neither CPU nor CUDA",
           static_cast<int32_t>(type));
  }
}

DLDevice device_of(const Tensor& tensor) {
  if (tensor.space == Tensor::Space::device) return {kDLCUDA, tensor.ordinal};
  return {tensor.space == Tensor::Space::pinned ? kDLCUDAHost : kDLCPU, 0};
}

DLManagedTensorVersioned& managed_at(uint64_t address) {
  if (address == 0) fail(GW_ERROR_INVALID_ARGUMENT, "tensor is null");
  return *pointer_to<DLManagedTensorVersioned>(address);
}

struct Published {
  TensorLayout layout;
  std::shared_ptr<void> keeper;
  DLManagedTensorVersioned managed{};
};

/// Each of DLPack's two structs can stand in for the other. The stand-in holds the original as its context.
template <class StandIn, class Original>
void delete_stand_in(StandIn* self) {
  auto* original = static_cast<Original*>(self->manager_ctx);
  delete self;
  if (original->deleter != nullptr) original->deleter(original);
}

/// A versioned stand-in converts back to its original. An unversioned struct is always wrapped, even if it
/// is a stand-in itself, because its holder keeps using that address if the import is refused.
template <class To, class From>
uint64_t converted(From& from) {
  if (std::is_same_v<To, DLManagedTensor> && from.deleter == delete_stand_in<From, To>) {
    const std::unique_ptr<From> stand_in(&from);
    return address_of(stand_in->manager_ctx);
  }
  auto* to = new To{};
  if constexpr (std::is_same_v<To, DLManagedTensorVersioned>) to->version = {1, 0};
  to->dl_tensor = from.dl_tensor;
  to->manager_ctx = &from;
  to->deleter = delete_stand_in<To, From>;
  return address_of(to);
}

DLManagedTensorVersioned& of_known_version(DLManagedTensorVersioned& managed) {
  if (managed.version.major != DLPACK_MAJOR_VERSION) {
    fail(GW_ERROR_NOT_SUPPORTED, "the tensor has DLPack version {}, not {}", managed.version.major,
         DLPACK_MAJOR_VERSION);
  }
  return managed;
}

}  // namespace

Tensor read_tensor(uint64_t address) {
  const DLManagedTensorVersioned& managed = of_known_version(managed_at(address));
  const DLTensor& source = managed.dl_tensor;
  const uint64_t bits = uint64_t{source.dtype.bits} * source.dtype.lanes;
  if (bits == 0 || bits % 8 != 0) {
    fail(GW_ERROR_NOT_SUPPORTED, "the tensor's elements have {} bits, which are not whole bytes", bits);
  }
  Tensor tensor{.layout = {source.ndim, source.shape, source.strides},
                .address = capped_sum(address_of(source.data), source.byte_offset),
                .space = space_of(source.device.device_type),
                .ordinal = source.device.device_id,
                .element = element_of(source.dtype),
                .element_size = bits / 8,
                .read_only = (managed.flags & DLPACK_FLAG_BITMASK_READ_ONLY) != 0,
                .copied = (managed.flags & DLPACK_FLAG_BITMASK_IS_COPIED) != 0};
  if (tensor.layout.count == 0) return tensor;

  if (source.data == nullptr)
    fail(GW_ERROR_INVALID_ARGUMENT, "the tensor has elements, but its data is null");
  if (capped_product(tensor.layout.before, tensor.element_size) >= tensor.address ||
      capped_sum(tensor.address, capped_product(tensor.layout.span, tensor.element_size)) == too_large) {
    fail(GW_ERROR_OUT_OF_RANGE, "the tensor's byte offset and strides leave the address space");
  }
  return tensor;
}

uint64_t publish_tensor(Tensor tensor, std::shared_ptr<void> keeper) {
  const DLDevice device = device_of(tensor);
  const DLDataType dtype = dtype_of(element_type(tensor.element));
  auto* published = new Published{std::move(tensor.layout), std::move(keeper)};
  TensorLayout& layout = published->layout;
  published->managed = {
      .version = {DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION},
      .manager_ctx = published,
      .deleter = [](DLManagedTensorVersioned* self) { delete static_cast<Published*>(self->manager_ctx); },
      .flags = tensor.read_only ? DLPACK_FLAG_BITMASK_READ_ONLY : 0,
      // The offset goes into the pointer, as with other producers: some consumers ignore byte_offset.
      .dl_tensor = {.data = layout.count == 0 ? nullptr : pointer_to(tensor.address),
                    .device = device,
                    .ndim = static_cast<int32_t>(layout.shape.size()),
                    .dtype = dtype,
                    .shape = layout.shape.data(),
                    .strides = layout.strides.data()}};
  return address_of(&published->managed);
}

void delete_tensor(uint64_t address) {
  DLManagedTensorVersioned& managed = managed_at(address);
  if (managed.deleter != nullptr) managed.deleter(&managed);
}

uint64_t from_unversioned(uint64_t address) {
  if (address == 0) fail(GW_ERROR_INVALID_ARGUMENT, "unversioned is null");
  return converted<DLManagedTensorVersioned>(*pointer_to<DLManagedTensor>(address));
}

uint64_t to_unversioned(uint64_t address) {
  DLManagedTensorVersioned& managed = of_known_version(managed_at(address));
  if ((managed.flags & DLPACK_FLAG_BITMASK_READ_ONLY) != 0) {
    fail(GW_ERROR_NOT_SUPPORTED, "the tensor is read-only, which an unversioned DLManagedTensor cannot say");
  }
  return converted<DLManagedTensor>(managed);
}

}  // namespace gw
