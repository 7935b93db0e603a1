#include "support/number.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>

namespace gw {
namespace {

/// Holds every value of every NumberType.
using Exact = long double;
static_assert(std::numeric_limits<Exact>::digits >= 64);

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
    const auto significand = static_cast<Exact>(leading_one | (magnitude & low_bits(fraction_bits)));
    const Exact value = magnitude > infinity ? std::numeric_limits<Exact>::quiet_NaN()
                        : magnitude == infinity
                            ? std::numeric_limits<Exact>::infinity()
                            : std::ldexp(significand, std::max(exponent, 1) - bias - fraction_bits);
    return (bits & sign) != 0 ? -value : value;
  }

  std::optional<uint64_t> encode(Exact value) const {
    const uint64_t negative = std::signbit(value) ? sign : 0;
    if (std::isnan(value)) return negative | infinity | uint64_t{1} << (fraction_bits - 1);
    if (std::isinf(value)) return negative | infinity;
    if (value == 0) return negative;
    const int exponent = std::max(std::ilogb(value), 1 - bias);
    const Exact significand = std::ldexp(std::fabs(value), fraction_bits - exponent);
    if (exponent > bias || significand != std::trunc(significand)) return std::nullopt;
    // A normal number's leading one carries into the exponent field, which is therefore written one too low.
    return negative | ((static_cast<uint64_t>(exponent + bias - 1) << fraction_bits) +
                       static_cast<uint64_t>(significand));
  }

  int fraction_bits;
  uint64_t sign;
  uint64_t infinity;
  int bias;
};

Exact value_of(const Number& number) {
  if (!number.type.is_integer()) return FloatFormat(number.type).decode(number.bits);
  const int unused = 64 - bit_count(number.type);
  const uint64_t at_top = number.bits << unused;
  return number.type.kind == NumberType::signed_integer
             ? static_cast<Exact>(static_cast<int64_t>(at_top) >> unused)
             : static_cast<Exact>(at_top >> unused);
}

std::optional<uint64_t> encode_integer(Exact value, NumberType type) {
  const uint64_t all_ones = low_bits(bit_count(type));
  const uint64_t most_signed = all_ones / 2;
  const Exact lowest = type.kind == NumberType::unsigned_integer ? 0 : -static_cast<Exact>(most_signed + 1);
  const auto highest = static_cast<Exact>(type.kind == NumberType::signed_integer ? most_signed : all_ones);
  if (std::isnan(value) || value < lowest || value > highest) return std::nullopt;
  const auto magnitude = static_cast<uint64_t>(std::fabs(value));
  if (static_cast<Exact>(magnitude) != std::fabs(value)) return std::nullopt;
  return value < 0 ? 0 - magnitude : magnitude;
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
  if (type.is_integer()) return std::format("{:.0f}", value);
  return type.size == 8 ? std::format("{}", static_cast<double>(value))
                        : std::format("{}", static_cast<float>(value));
}

}  // namespace gw
