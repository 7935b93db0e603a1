// What a NumPy file holds. A shape's last index is x.
#pragma once

#if __cplusplus <= 201703L
#error "Gangway's C++ classes need C++20: compile with -std=c++20"
#else

#include <gangway/npy.h>

#include <filesystem>
#include <gangway/check.hpp>
#include <string>
#include <vector>

namespace gangway {
namespace detail {

/// In UTF-8, which on Windows is not what `string()` gives.
inline std::string c_path(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  if (text.find(u8'\0') != text.npos) throw std::invalid_argument("the path holds a NUL");
  return {text.begin(), text.end()};
}

}  // namespace detail

/// A file's element type and shape.
struct NpyInfo {
  gw_element element;          ///< Compare it with `element_of<T>`.
  std::vector<int64_t> shape;  ///< Its slices are the first index.
};

/// Reads a file's header.
inline NpyInfo npy_info(const std::filesystem::path& path) {
  const std::string name = detail::c_path(path);
  gw_npy_info info{};
  info.struct_size = sizeof info;
  check(gw_npy_get_info(name.c_str(), &info));
  NpyInfo result{info.element, {}};
  for (uint32_t axis = 0; axis < info.rank; ++axis) {
    uint64_t extent = 0;
    check(gw_npy_get_extent(name.c_str(), axis, &extent));
    result.shape.push_back(static_cast<int64_t>(extent));
  }
  return result;
}

}  // namespace gangway

#endif
