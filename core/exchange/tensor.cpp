#include "exchange/tensor.hpp"

#include "support/arithmetic.hpp"

namespace gw {

TensorLayout::TensorLayout(int64_t rank, const int64_t* given_shape, const int64_t* given_strides) {
  if (rank < 0 || rank > max_rank) fail(GW_ERROR_INVALID_ARGUMENT, "rank is {}, not 0 to {}", rank, max_rank);
  if (rank > 0 && given_shape == nullptr) fail(GW_ERROR_INVALID_ARGUMENT, "shape is null for rank {}", rank);
  shape.assign(given_shape, given_shape + rank);
  strides.resize(shape.size());

  for (size_t axis = shape.size(); axis-- > 0;) {
    if (shape[axis] < 0) fail(GW_ERROR_INVALID_ARGUMENT, "shape[{}] is negative: {}", axis, shape[axis]);
    const auto extent = static_cast<uint64_t>(shape[axis]);
    const auto packed = static_cast<int64_t>(count);
    const int64_t stride = strides[axis] = given_strides == nullptr ? packed : given_strides[axis];
    count = capped_product(count, extent);
    if (extent < 2) continue;  // Producers put anything in the stride of such an axis.

    const uint64_t distance = stride < 0 ? -static_cast<uint64_t>(stride) : static_cast<uint64_t>(stride);
    const uint64_t reach = capped_product(distance, extent - 1);
    span = capped_sum(span, reach);
    if (stride < 0) before = capped_sum(before, reach);
    contiguous = contiguous && stride == packed;
  }
  if (count == 0) {
    before = span = 0;
    contiguous = true;
  }
  if (count == too_large || span == too_large) fail(GW_ERROR_OUT_OF_RANGE, "the shape and strides overflow");
}

void Tensor::require_element(gw_element wanted, uint64_t wanted_size) const {
  const auto name_of = [](gw_element type, uint64_t size) {
    return type == gw_element{} ? std::format("an unnamed type of {} bytes", size)
                                : std::string(element_type(type).name);
  };
  // Few languages have these types, so their bits may go into any type that does not misread them as a float.
  const bool as_bits = element == gw_element{} || element == GW_ELEMENT_BFLOAT16;
  const char wanted_kind = wanted == gw_element{} ? 'u' : element_type(wanted).kind;
  const bool holds_bits = wanted_kind == 'i' || wanted_kind == 'u' || wanted_kind == 'c';
  if (wanted != gw_element{} && wanted_size != element_type(wanted).size) {
    fail(GW_ERROR_INVALID_ARGUMENT, "element_size is {}, which is not that of {}", wanted_size,
         name_of(wanted, 0));
  }
  if (wanted_size == element_size && (wanted == element || (as_bits && holds_bits))) return;
  fail(wanted == gw_element{} && !as_bits ? GW_ERROR_NOT_SUPPORTED : GW_ERROR_INVALID_ARGUMENT,
       "the tensor holds {}, not {}", name_of(element, element_size), name_of(wanted, wanted_size));
}

}  // namespace gw
