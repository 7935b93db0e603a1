#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "support/error.hpp"

namespace gw {

/// The most axes that NumPy allows.
inline constexpr uint32_t max_rank = 64;

/// An element type as NumPy sees it.
struct ElementType {
  gw_element element;
  std::string_view name;
  char kind;  ///< NumPy's b, i, u, f or c; or B for bfloat, which NumPy lacks.
  uint64_t size;

  /// The elements in `bytes`, which must be whole. `what` names them in the refusal.
  uint64_t count_in(uint64_t bytes, const char* what) const {
    if (bytes % size != 0) {
      fail(GW_ERROR_INVALID_ARGUMENT, "{} has {} bytes, which are no whole number of {}", what, bytes, name);
    }
    return bytes / size;
  }
};

inline constexpr auto element_types = std::to_array<ElementType>({
    {GW_ELEMENT_BOOL, "bool", 'b', 1},
    {GW_ELEMENT_INT8, "int8", 'i', 1},
    {GW_ELEMENT_UINT8, "uint8", 'u', 1},
    {GW_ELEMENT_INT16, "int16", 'i', 2},
    {GW_ELEMENT_UINT16, "uint16", 'u', 2},
    {GW_ELEMENT_INT32, "int32", 'i', 4},
    {GW_ELEMENT_UINT32, "uint32", 'u', 4},
    {GW_ELEMENT_INT64, "int64", 'i', 8},
    {GW_ELEMENT_UINT64, "uint64", 'u', 8},
    {GW_ELEMENT_FLOAT16, "float16", 'f', 2},
    {GW_ELEMENT_FLOAT32, "float32", 'f', 4},
    {GW_ELEMENT_FLOAT64, "float64", 'f', 8},
    {GW_ELEMENT_COMPLEX64, "complex64", 'c', 8},
    {GW_ELEMENT_COMPLEX128, "complex128", 'c', 16},
    {GW_ELEMENT_BFLOAT16, "bfloat16", 'B', 2},
});

inline const ElementType& element_type(gw_element element) {
  const auto* found = std::ranges::find(element_types, element, &ElementType::element);
  if (found == element_types.end()) {
    fail(GW_ERROR_INVALID_ARGUMENT, "element is {}, which is no gw_element", static_cast<int32_t>(element));
  }
  return *found;
}

}  // namespace gw
