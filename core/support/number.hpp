// Converting a number to another type, only where that keeps its value.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace gw {

struct NumberType {
  enum Kind : uint8_t {
    signed_integer,
    unsigned_integer,
    any_integer,  ///< Of unknown sign: it holds what either kind of its size holds.
    floating,     ///< IEEE 754, of 2, 4 or 8 bytes.
    bfloat,
  };

  Kind kind;
  uint32_t size;  ///< 1 to 8 bytes.

  bool is_integer() const { return kind != floating && kind != bfloat; }
  /// As in "float32".
  std::string name() const;
  bool operator==(const NumberType&) const = default;
};

struct Number {
  NumberType type;
  uint64_t bits;  ///< Only the low `type.size` bytes count.

  /// The same value as a `target`, in the low bytes of the result; nothing if `target` cannot hold it
  /// exactly.
  std::optional<uint64_t> as(NumberType target) const;
  /// As in "2.5".
  std::string text() const;
};

}  // namespace gw
