#include "support/number.hpp"

#include <algorithm>
#include <bit>
#include <format>

namespace gw {
namespace {

/// Holds every value of every NumberType. A long double does not on Windows, whose threads round it to 53
/// bits.
struct Exact {
  enum Class { finite, infinite, not_a_number };

  Exact(bool negative, Class kind) : negative(negative), kind(kind) {}
  Exact(bool negative, uint64_t magnitude, int scale)
      : negative(negative),
        odd(magnitude == 0 ? 0 : magnitude >> std::countr_zero(magnitude)),
        exponent(magnitude == 0 ? 0 : scale + std::countr_zero(magnitude)) {}

  /// That of the highest bit.
  int top_exponent() const { return exponent + 63 - std::countl_zero(odd); }

  bool negative;
  Class kind = finite;
  uint64_t odd = 0;  ///< The magnitude is this times 2 to the `exponent`.
  int exponent = 0;
};

int bit_count(NumberType type) { return 8 * static_cast<int>(type.size); }
uint64_t low_bits(int count) { return count == 64 ? UINT64_MAX : (uint64_t{1} << count) - 1; }

/// The fields of a floating-point type.
struct FloatFormat {
  explicit FloatFormat(NumberType type)
      : fraction_bits(type.kind == NumberType::bfloat ? 7
                      : type.size == 2                ? 10
                      : type.size == 4                ? 23
                                                      : 52),
        sign(uint64_t{1} << (bit_count(type) - 1)),
        infinity((sign - 1) & ~low_bits(fraction_bits)),
        bias(static_cast<int>(infinity >> (fraction_bits + 1))) {}

  Exact decode(uint64_t bits) const {
    const uint64_t magnitude = bits & (sign - 1);
    const int exponent = static_cast<int>(magnitude >> fraction_bits);
    const uint64_t leading_one = exponent > 0 ? uint64_t{1} << fraction_bits : 0;
    const bool negative = (bits & sign) != 0;
    if (magnitude >= infinity)
      return {negative, magnitude > infinity ? Exact::not_a_number : Exact::infinite};
    return {negative, leading_one | (magnitude & low_bits(fraction_bits)),
            std::max(exponent, 1) - bias - fraction_bits};
  }

  std::optional<uint64_t> encode(const Exact& value) const {
    const uint64_t negative = value.negative ? sign : 0;
    if (value.kind == Exact::not_a_number) return negative | infinity | uint64_t{1} << (fraction_bits - 1);
    if (value.kind == Exact::infinite) return negative | infinity;
    if (value.odd == 0) return negative;
    const int exponent = std::max(value.top_exponent(), 1 - bias);
    const int shift = value.exponent - exponent + fraction_bits;
    if (exponent > bias || shift < 0) return std::nullopt;
    // A normal number's leading one carries into the exponent field, which is therefore written one too low.
    return negative | ((static_cast<uint64_t>(exponent + bias - 1) << fraction_bits) + (value.odd << shift));
  }

  int fraction_bits;
  uint64_t sign;
  uint64_t infinity;
  int bias;
};

Exact value_of(const Number& number) {
  if (!number.type.is_integer()) return FloatFormat(number.type).decode(number.bits);
  const uint64_t all_ones = low_bits(bit_count(number.type));
  const bool negative =
      number.type.kind == NumberType::signed_integer && (number.bits & all_ones) > all_ones / 2;
  return {negative, (negative ? 0 - number.bits : number.bits) & all_ones, 0};
}

std::optional<uint64_t> encode_integer(const Exact& value, NumberType type) {
  if (value.kind != Exact::finite || value.exponent < 0 || value.top_exponent() >= 64) return std::nullopt;
  const uint64_t magnitude = value.odd << value.exponent;
  const uint64_t all_ones = low_bits(bit_count(type));
  const uint64_t most_signed = all_ones / 2;
  const uint64_t below = type.kind == NumberType::unsigned_integer ? 0 : most_signed + 1;
  const uint64_t above = type.kind == NumberType::signed_integer ? most_signed : all_ones;
  if (magnitude > (value.negative ? below : above)) return std::nullopt;
  return value.negative ? 0 - magnitude : magnitude;
}

}  // namespace

std::string NumberType::name() const {
  if (kind == any_integer) return std::format("int{0} or uint{0}", 8 * size);
  const char* family = kind == signed_integer     ? "int"
                       : kind == unsigned_integer ? "uint"
                       : kind == floating         ? "float"
                                                  : "bfloat";
  return std::format("{}{}", family, 8 * size);
}

std::optional<uint64_t> Number::as(NumberType target) const {
  if (type == target) return bits;
  const Exact value = value_of(*this);
  return target.is_integer() ? encode_integer(value, target) : FloatFormat(target).encode(value);
}

std::string Number::text() const {
  const Exact value = value_of(*this);
  if (type.is_integer()) return std::format("{}{}", value.negative ? "-" : "", value.odd << value.exponent);
  const auto real = std::bit_cast<double>(FloatFormat({NumberType::floating, 8}).encode(value).value_or(0));
  return type.size == 8 ? std::format("{}", real) : std::format("{}", static_cast<float>(real));
}

}  // namespace gw
