// SyTen's names for Gangway's types. Do not include it together with SyTen's own headers.
#pragma once

#if __cplusplus <= 201703L
#error "Gangway's C++ classes need C++20: compile with -std=c++20"
#else

#include <gangway/cuda_dynarray.hpp>

namespace syten {

/// A number of elements.
using Size = std::size_t;

/// An array on the host.
template <class Type>
using DynArray = std::vector<Type>;

namespace MemoryUsage {
/// A number of bytes.
using MemorySize = std::size_t;
}  // namespace MemoryUsage

namespace Cuda {
using gangway::CudaDynArray;
using gangway::CudaPtr;
}  // namespace Cuda

}  // namespace syten

#endif
