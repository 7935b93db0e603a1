// Numbers of another type than their kernel parameter or their array.
#include <cmath>

#include "common.hpp"

using namespace support;

namespace {

gw_argument real(float value) { return {GW_ARGUMENT_FLOAT, 4, std::bit_cast<uint32_t>(value)}; }
gw_argument real(double value) { return {GW_ARGUMENT_FLOAT, 8, std::bit_cast<uint64_t>(value)}; }
gw_argument half_of_bits(uint16_t bits) { return {GW_ARGUMENT_FLOAT, 2, bits}; }

Handle one_texel(gw_format format, uint32_t channels = 1) {
  return make_array({.width = 1, .format = format, .channels = channels});
}

template <class T>
gw_status fill_numbers(const gw_endpoint& destination, gw_element element, const std::vector<T>& numbers) {
  const gw_box box = whole(GW_EXTENT_DESTINATION);
  return gw_fill_numbers(&destination, &box, element, numbers.data(), numbers.size() * sizeof(T), 0);
}

/// The channels of a texel after a fill.
template <class Channel, class T>
std::vector<Channel> filled(gw_format format, uint32_t channels, gw_element element,
                            std::initializer_list<T> numbers) {
  const Handle array = one_texel(format, channels);
  ok(fill_numbers(object(array), element, std::vector<T>(numbers)));
  return download<Channel>(array);
}

}  // namespace

TEST_CASE("a number reaches a float or a double parameter if its value is kept") {
  using Doubles = std::vector<double>;
  const Handle kernel = test_kernel("reals");
  const Handle out = buffer_of(Doubles(2));
  const auto pass = [&](gw_argument a, gw_argument b) { return launch(kernel, shape(), {arg(out), a, b}); };
  const auto received = [&](gw_argument a, gw_argument b) {
    ok(pass(a, b));
    return download<double>(out);
  };
  CHECK(received(arg(2), arg(2)) == Doubles{2, 2});
  CHECK(received(arg(-(1 << 24)), arg(uint64_t{1} << 63U)) == Doubles{-0x1p24, 0x1p63});
  CHECK(received(real(0.5), real(0.1F)) == Doubles{0.5, double{0.1F}});
  CHECK(received(real(0.1F), real(0.1)) == Doubles{double{0.1F}, 0.1});
  CHECK(received(real(0x1p-149), real(0x1p-149F)) == Doubles{0x1p-149, 0x1p-149});
  CHECK(received(half_of_bits(0xc100), half_of_bits(1)) == Doubles{-2.5, 0x1p-24});
  CHECK(received(real(-HUGE_VAL), real(HUGE_VALF)) == Doubles{-HUGE_VAL, HUGE_VAL});
  CHECK(std::isnan(received(real(std::nan("")), arg(0))[0]));
  CHECK(std::signbit(received(real(-0.0), arg(0))[0]));

  refused(pass(real(0.1), arg(0)), GW_ERROR_INVALID_ARGUMENT,
          "argument 1 of kernel reals: the float64 0.1 does not fit the parameter, which is float32");
  refused(pass(arg((1 << 24) + 1), arg(0)), GW_ERROR_INVALID_ARGUMENT, "int32 16777217");
  refused(pass(real(0x1p128), arg(0)), GW_ERROR_INVALID_ARGUMENT, "argument 1");
  refused(pass(real(0x1p-150), arg(0)), GW_ERROR_INVALID_ARGUMENT, "argument 1");
  refused(pass(arg(0), arg(UINT64_MAX)), GW_ERROR_INVALID_ARGUMENT, "uint64 18446744073709551615");
  refused(pass(arg(0), arg(out)), GW_ERROR_INVALID_ARGUMENT, "float64");
  refused(pass(arg(0), pointer(0)), GW_ERROR_INVALID_ARGUMENT, "float64");
  refused(pass({GW_ARGUMENT_FLOAT, 3, 0}, arg(0)), GW_ERROR_INVALID_ARGUMENT, "size is 3");
}

TEST_CASE("a float reaches an integer parameter if it is whole and in range") {
  const Handle kernel = test_kernel("integers");
  const Handle out = device_buffer(40);
  const auto pass = [&](auto... values) { return launch(kernel, shape(), {arg(out), real(values)...}); };
  ok(pass(-128.F, 65535., 3.F, 4294967295., -0x1p63));
  CHECK(download<int64_t>(out) == std::vector<int64_t>{-128, 65535, 3, 0xffffffff, INT64_MIN});

  refused(pass(0., 0., 2.5F, 0., 0.), GW_ERROR_INVALID_ARGUMENT,
          "argument 3 of kernel integers: the float32 2.5 does not fit the parameter, which is int32");
  for (const double bad : {0x1p64, -0x1p64, HUGE_VAL, std::nan(""), 1e-300}) {
    refused(pass(0., 0., 0., 0., bad), GW_ERROR_INVALID_ARGUMENT, "argument 5");
  }
}

TEST_CASE("a 64-bit integer passes as a pointer, and a float does not pass as a larger struct") {
  const Handle out = buffer_of(Ints{1});
  ok(launch(test_kernel("add_one"), shape(), {arg(get(gw_buffer_get_pointer, out, GW_SIDE_DEVICE)), arg(1)}));
  CHECK(download<int32_t>(out) == Ints{2});
  refused(launch(test_kernel("mixed"), shape(), {arg(out), real(1.)}), GW_ERROR_INVALID_ARGUMENT, "24");
  if (!on_gpu()) {
    refused(launch(test_kernel("add_one"), shape(), {real(0.), arg(0)}), GW_ERROR_INVALID_ARGUMENT,
            "a pointer");
  }
}

TEST_CASE("a fill converts its numbers to the array's format") {
  using Shorts = std::vector<uint16_t>;
  CHECK(filled<float>(GW_FORMAT_FLOAT, 1, GW_ELEMENT_INT32, {7}) == Floats{7});
  CHECK(filled<float>(GW_FORMAT_FLOAT, 4, GW_ELEMENT_FLOAT64, {0.5}) == Floats{0.5, 0.5, 0.5, 0.5});
  CHECK(filled<float>(GW_FORMAT_FLOAT, 4, GW_ELEMENT_INT32, {1, -2, 3, 4}) == Floats{1, -2, 3, 4});
  CHECK(filled<float>(GW_FORMAT_FLOAT, 2, GW_ELEMENT_COMPLEX128, {1., 2.}) == Floats{1, 2});
  CHECK(filled<float>(GW_FORMAT_FLOAT, 1, GW_ELEMENT_BFLOAT16, {uint16_t{0x40e0}}) == Floats{7});
  CHECK(filled<uint16_t>(GW_FORMAT_HALF, 2, GW_ELEMENT_INT32, {7}) == Shorts{0x4700, 0x4700});
  CHECK(filled<uint16_t>(GW_FORMAT_HALF, 2, GW_ELEMENT_FLOAT32, {65504.F, -0x1p-24F}) ==
        Shorts{0x7bff, 0x8001});
  CHECK(filled<uint8_t>(GW_FORMAT_UINT8, 4, GW_ELEMENT_INT16, {int16_t{7}}) == Bytes{7, 7, 7, 7});
  CHECK(filled<int8_t>(GW_FORMAT_INT8, 1, GW_ELEMENT_FLOAT32, {-7.F}) == std::vector<int8_t>{-7});
  CHECK(filled<uint16_t>(GW_FORMAT_UINT16, 1, GW_ELEMENT_INT64, {int64_t{65535}}) == Shorts{65535});
  CHECK(filled<int16_t>(GW_FORMAT_INT16, 1, GW_ELEMENT_INT8, {int8_t{-7}}) == std::vector<int16_t>{-7});
  CHECK(filled<int32_t>(GW_FORMAT_INT32, 1, GW_ELEMENT_FLOAT32, {7.F}) == Ints{7});
  CHECK(filled<uint32_t>(GW_FORMAT_UINT32, 1, GW_ELEMENT_FLOAT64, {4e9}) == std::vector{4000000000U});

  const Handle array = one_texel(GW_FORMAT_FLOAT);
  ok(fill_numbers(endpoint(GW_ENDPOINT_RAW_ARRAY, get(gw_array_get_raw, array)), GW_ELEMENT_INT32, Ints{7}));
  CHECK(download<float>(array) == Floats{7});
}

TEST_CASE("a fill takes an integer as bits where it stands for a channel or a packed texel") {
  CHECK(filled<uint8_t>(GW_FORMAT_UINT8, 1, GW_ELEMENT_INT8, {int8_t{-1}}) == Bytes{255});
  CHECK(filled<int16_t>(GW_FORMAT_HALF, 1, GW_ELEMENT_INT16, {int16_t{0x4700}}) ==
        std::vector<int16_t>{0x4700});
  CHECK(filled<uint8_t>(GW_FORMAT_UINT8, 4, GW_ELEMENT_UINT32, {0xff030201U}) == Bytes{1, 2, 3, 255});
  CHECK(filled<uint8_t>(GW_FORMAT_UINT8, 4, GW_ELEMENT_INT32, {0x7f030201}) == Bytes{1, 2, 3, 127});

  const Handle buffer = device_buffer(8);
  ok(fill_numbers(object(buffer), GW_ELEMENT_INT32, Ints{7}));
  CHECK(download<int32_t>(buffer) == Ints{7, 7});
}

TEST_CASE("a fill refuses a number that the format cannot hold, and writes nothing") {
  const Handle pixel = one_texel(GW_FORMAT_UINT8, 4);
  upload(pixel, Bytes{9, 9, 9, 9});
  refused(fill_numbers(object(pixel), GW_ELEMENT_INT32, Ints{1, 2, 256, 4}), GW_ERROR_INVALID_ARGUMENT,
          "number 2 of pattern: the int32 256 does not fit the array's format, which is uint8");
  refused(fill_numbers(object(pixel), GW_ELEMENT_INT64, std::vector<int64_t>{-1}), GW_ERROR_INVALID_ARGUMENT,
          "-1");
  refused(fill_numbers(object(pixel), GW_ELEMENT_FLOAT32, Floats{0.5}), GW_ERROR_INVALID_ARGUMENT, "0.5");
  refused(fill_numbers(object(pixel), GW_ELEMENT_INT32, Ints{1, 2, 3}), invalid_value, "4 channels");
  CHECK(download<uint8_t>(pixel) == Bytes{9, 9, 9, 9});
  for (const float bad : {0.1F, 65536.F, 2049.F}) {
    refused(fill_numbers(object(one_texel(GW_FORMAT_HALF)), GW_ELEMENT_FLOAT32, Floats{bad}),
            GW_ERROR_INVALID_ARGUMENT, "float16");
  }
  refused(fill_numbers(object(one_texel(GW_FORMAT_INT8)), GW_ELEMENT_INT32, Ints{128}),
          GW_ERROR_INVALID_ARGUMENT, "int8");
}
