#include "launch/parameters.hpp"

#include <bit>

#include "support/number.hpp"

namespace gw {

uint64_t Parameter::convert(gw_argument_kind kind, uint32_t size, uint64_t value) const {
  const bool is_float = kind == GW_ARGUMENT_FLOAT;
  if (is_float && size != 2 && size != 4 && size != 8) refuse(std::format("size is {}, not 2, 4 or 8", size));
  if (!size_) return value;
  if (is_float && kind_ == ParameterKind::opaque) {
    require_size(size);
    return value;
  }

  // An integer comes widened to 64 bits. An opaque parameter takes one as if it were an integer too.
  const Number given{is_float                     ? NumberType{NumberType::floating, size}
                     : kind == GW_ARGUMENT_SIGNED ? NumberType{NumberType::signed_integer, 8}
                                                  : NumberType{NumberType::unsigned_integer, 8},
                     value};
  const NumberType wanted{kind_ == ParameterKind::floating ? NumberType::floating : NumberType::any_integer,
                          *size_};
  if (std::has_single_bit(*size_) && *size_ <= 8 && !(is_float && kind_ == ParameterKind::pointer)) {
    if (const auto converted = given.as(wanted)) return *converted;
  }
  const NumberType stated{given.type.kind, size >= 1 && size <= 8 ? size : 8};
  refuse(std::format("the {} {} does not fit the parameter, which is {}", stated.name(), given.text(),
                     type_name()));
}

void Parameter::require_address() const {
  if (kind_ == ParameterKind::floating)
    refuse("it is a pointer or an object, but the parameter is " + type_name());
  require_size(sizeof(uint64_t));
}

void Parameter::refuse_size(uint32_t size) const {
  refuse(std::format("it has {} bytes, but the parameter has {}", size, size_.value_or(0)));
}

std::string Parameter::type_name() const {
  const uint32_t size = size_.value_or(0);
  switch (kind_) {
    case ParameterKind::integer: return NumberType{NumberType::any_integer, size}.name();
    case ParameterKind::floating: return NumberType{NumberType::floating, size}.name();
    case ParameterKind::pointer: return "a pointer";
    case ParameterKind::opaque: break;
  }
  return std::format("{} bytes", size);
}

void Parameter::refuse(const std::string& why) const {
  fail(GW_ERROR_INVALID_ARGUMENT, "argument {} of kernel {}: {}", position_, kernel_, why);
}

}  // namespace gw
