// Whether an argument's type and value suit its kernel parameter.
#pragma once

#include "device/code.hpp"

namespace gw {

/// One parameter of a kernel, as far as it is known. Its checks name the position in their refusals.
class Parameter {
 public:
  Parameter(const std::string& kernel, const FunctionInfo& info, size_t position)
      : kernel_(kernel),
        position_(position),
        size_(info.parameter_sizes ? std::optional((*info.parameter_sizes)[position]) : std::nullopt),
        kind_(info.parameter_kinds.empty() ? ParameterKind::opaque : info.parameter_kinds[position]) {}

  /// The bits to pass for a GW_ARGUMENT_SIGNED, GW_ARGUMENT_UNSIGNED or GW_ARGUMENT_FLOAT.
  uint64_t bits_for(gw_argument_kind kind, uint32_t size, uint64_t value) const {
    // Most numbers are of their parameter's type already.
    const bool as_it_is =
        size_ == size && (size == 4 || size == 8) &&
        (kind == GW_ARGUMENT_FLOAT ? kind_ == ParameterKind::floating
                                   : kind_ != ParameterKind::floating && value <= UINT32_MAX);
    return as_it_is ? value : convert(kind, size, value);
  }
  /// For a pointer, a surface or a texture.
  void require_address() const;
  void require_size(uint32_t size) const {
    if (size_ && size != *size_) refuse_size(size);
  }

 private:
  uint64_t convert(gw_argument_kind kind, uint32_t size, uint64_t value) const;
  std::string type_name() const;
  [[noreturn]] void refuse_size(uint32_t size) const;
  [[noreturn]] void refuse(const std::string& why) const;

  const std::string& kernel_;
  size_t position_;
  std::optional<uint32_t> size_;
  ParameterKind kind_;
};

}  // namespace gw
