#include "exchange/typed_fill.hpp"

#include <cstring>

#include "runtime/devices.hpp"
#include "runtime/stream.hpp"
#include "support/number.hpp"

namespace gw {
namespace {

/// A complex number counts as two floats.
NumberType number_type(const ElementType& type) {
  const auto size = static_cast<uint32_t>(type.size);
  switch (type.kind) {
    case 'i': return {NumberType::signed_integer, size};
    case 'f': return {NumberType::floating, size};
    case 'c': return {NumberType::floating, size / 2};
    case 'B': return {NumberType::bfloat, size};
    default: return {NumberType::unsigned_integer, size};
  }
}

NumberType number_type(gw_format format) {
  const bool is_signed = format == GW_FORMAT_INT8 || format == GW_FORMAT_INT16 || format == GW_FORMAT_INT32;
  const bool is_float = format == GW_FORMAT_HALF || format == GW_FORMAT_FLOAT;
  return {is_float    ? NumberType::floating
          : is_signed ? NumberType::signed_integer
                      : NumberType::unsigned_integer,
          channel_size(format)};
}

/// Java has no unsigned or half types, and pixels are often packed, so some integers stand for bits.
bool stands_for_bits(NumberType given, uint64_t count, const ArrayShape& shape) {
  if (shape.format == GW_FORMAT_FLOAT || !given.is_integer()) return false;
  if (given.size == channel_size(shape.format)) return true;
  return count == 1 && given.size == shape.texel_size() &&
         (shape.format != GW_FORMAT_HALF || given.kind == NumberType::unsigned_integer);
}

std::vector<std::byte> in_format(const ArrayShape& shape, NumberType given,
                                 std::span<const std::byte> pattern) {
  const NumberType channel = number_type(shape.format);
  const uint64_t count = pattern.size() / given.size;
  if (count == 0 || shape.channels % count != 0) {
    refuse("pattern holds {} numbers, but a texel has {} channels", count, shape.channels);
  }
  std::vector<std::byte> converted(count * channel.size);
  for (uint64_t index = 0; index < count; ++index) {
    Number number{given, 0};
    std::memcpy(&number.bits, &pattern[index * given.size], given.size);
    const std::optional<uint64_t> bits = number.as(channel);
    if (!bits) {
      fail(GW_ERROR_INVALID_ARGUMENT,
           "number {} of pattern: the {} {} does not fit the array's format, which is {}", index,
           given.name(), number.text(), channel.name());
    }
    std::memcpy(&converted[index * channel.size], &*bits, channel.size);
  }
  return converted;
}

}  // namespace

void fill_numbers(const Endpoint& destination, const Box& box, const ElementType& type,
                  std::span<const std::byte> pattern, Stream* stream) {
  const uint64_t count = type.count_in(pattern.size(), "pattern");
  std::shared_ptr<Array> array = destination.array;
  if (destination.kind == GW_ENDPOINT_RAW_ARRAY && destination.address != 0) {
    array = Array::wrap(stream ? stream->context : current_context(), destination.address, GW_BORROW);
  }
  const NumberType given = number_type(type);
  if (!array || stands_for_bits(given, count, array->shape)) return fill(destination, box, pattern, stream);
  fill(destination, box, in_format(array->shape, given, pattern), stream);
}

}  // namespace gw
