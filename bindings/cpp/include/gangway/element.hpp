// C++ types as the element types of files and tensors.
#pragma once

#if __cplusplus <= 201703L
#error "Gangway's C++ classes need C++20: compile with -std=c++20"
#else

#include <gangway/values.h>

#include <complex>
#include <concepts>

namespace gangway {

/// The gw_element of a type, or 0 if it has none. Specialise it for a half-precision type.
template <class T>
inline constexpr gw_element element_of = [] {
  if constexpr (std::same_as<T, bool>) {
    return GW_ELEMENT_BOOL;
  } else if constexpr (std::integral<T>) {
    switch (sizeof(T)) {
      case 1: return std::signed_integral<T> ? GW_ELEMENT_INT8 : GW_ELEMENT_UINT8;
      case 2: return std::signed_integral<T> ? GW_ELEMENT_INT16 : GW_ELEMENT_UINT16;
      case 4: return std::signed_integral<T> ? GW_ELEMENT_INT32 : GW_ELEMENT_UINT32;
      case 8: return std::signed_integral<T> ? GW_ELEMENT_INT64 : GW_ELEMENT_UINT64;
      default: return gw_element{};
    }
  } else {
    return std::same_as<T, float>                   ? GW_ELEMENT_FLOAT32
           : std::same_as<T, double>                ? GW_ELEMENT_FLOAT64
           : std::same_as<T, std::complex<float> >  ? GW_ELEMENT_COMPLEX64
           : std::same_as<T, std::complex<double> > ? GW_ELEMENT_COMPLEX128
                                                    : gw_element{};
  }
}();

/// A type that files and tensors can hold.
template <class T>
concept Element = element_of<T> != gw_element{};

}  // namespace gangway

#endif
