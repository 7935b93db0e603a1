// Runs tests/cases.txt: every case through the C API, and those of CudaDynArray through that class too.
#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <fstream>
#include <gangway/cuda_dynarray.hpp>
#include <map>
#include <sstream>

#include "support/objects.hpp"

#ifdef WITH_DLPACK
#include <dlpack/dlpack.h>
#endif

using namespace support;

namespace {

/// The lines that begin with `first`, without it.
std::vector<std::string> cases(const std::string& first) {
  const char* path = std::getenv("TEST_CASES");
  REQUIRE(path != nullptr);
  std::vector<std::string> found;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(first + " ")) found.push_back(line.substr(first.size()));
  }
  REQUIRE(!found.empty());
  return found;
}

std::array<uint64_t, 3> extent_of(std::string text) {
  std::ranges::replace(text, 'x', ' ');
  std::array<uint64_t, 3> extent{};
  std::istringstream(text) >> extent[0] >> extent[1] >> extent[2];
  return extent;
}

Handle made_as(const std::string& made, uint64_t size, const std::array<uint64_t, 3>& extent) {
  const auto [width, height, depth] = extent;
  if (made == "stream") return make_stream();
  if (made == "event") return make(gw_event_create, 0, 0);
  if (made == "array") return float_array(width, height, depth);
  if (made == "resident") return make_resident({.count = width, .element_size = size});
  if (made == "zero_copy")
    return make_resident({.count = width, .element_size = size, .flags = GW_RESIDENT_ZERO_COPY});
  const gw_memory memory = made == "pinned" ? GW_MEMORY_PINNED : GW_MEMORY_DEVICE;
  return make_buffer({.memory = memory, .count = width, .element_size = size, .rows = height});
}

std::array<uint64_t, 3> reported_extent(gw_handle handle) {
  const gw_kind kind = get(gw_handle_get_kind, handle);
  if (kind == GW_KIND_RESIDENT) return {get(gw_resident_get_info, handle).count};
  if (kind == GW_KIND_BUFFER)
    return {get(gw_buffer_get_info, handle).count, get(gw_buffer_get_info, handle).rows};
  const gw_array_info info = get(gw_array_get_info, handle);
  return {info.width, info.height > 1 ? info.height : 0, info.depth > 1 ? info.depth : 0};
}

template <class T>
void check_dynarray(gw_handle handle, const std::string& result) {
  if (result == "refused") {
    CHECK_THROWS(gangway::CudaDynArray<T>::from_handle(handle));
    return;
  }
  const Bytes content = random_bytes(packed_size(handle));
  upload(handle, content);
  const std::vector<T> elements = gangway::CudaDynArray<T>::from_handle(handle);
  CHECK(std::to_string(elements.size()) == result);
  CHECK(std::ranges::equal(std::as_bytes(std::span(elements)), std::as_bytes(std::span(content))));
}

}  // namespace

TEST_CASE("each role takes the handles that the table says") {
  const std::map<std::string, gw_role> roles{{"buffer", GW_ROLE_BUFFER},
                                             {"flat_buffer", GW_ROLE_FLAT_BUFFER},
                                             {"pinned_buffer", GW_ROLE_PINNED_BUFFER},
                                             {"pitched_buffer", GW_ROLE_PITCHED_BUFFER},
                                             {"resident", GW_ROLE_RESIDENT},
                                             {"zero_copy_resident", GW_ROLE_ZERO_COPY_RESIDENT},
                                             {"array", GW_ROLE_ARRAY},
                                             {"array_1d", GW_ROLE_ARRAY_1D},
                                             {"array_2d", GW_ROLE_ARRAY_2D},
                                             {"stream", GW_ROLE_STREAM},
                                             {"event", GW_ROLE_EVENT}};
  const std::map<uint64_t, void (*)(gw_handle, const std::string&)> dynarrays{
      {2, check_dynarray<int16_t>}, {4, check_dynarray<float>}, {8, check_dynarray<double>}};
  for (const std::string& line : cases("handle")) {
    CAPTURE(line);
    std::string made, extent, role, result;
    uint64_t made_size = 0, size = 0;
    std::istringstream(line) >> made >> made_size >> extent >> role >> size >> result;
    Handle original = made_as(made, made_size, extent_of(extent));
    if (role == "flat_buffer") dynarrays.at(size)(original, result);
    if (result == "refused") {
      gw_handle none = 0;
      refused(gw_handle_share(original, roles.at(role), size, &none), {GW_ERROR_INVALID_ARGUMENT, 0},
              "handle");
      continue;
    }
    const Handle shared = make(gw_handle_share, original, roles.at(role), size);
    const gw_kind kind = get(gw_handle_get_kind, original);
    original.reset();
    CHECK(get(gw_handle_get_kind, shared) == kind);
    if (result != "accepted") CHECK(reported_extent(shared) == extent_of(result));
  }
}

TEST_CASE("pinned memory that is shared with another element size is indexed by that size") {
  const Handle bytes = pinned_buffer(16);
  ok(gw_buffer_set_host_waits(bytes, 0));
  const Handle ints = make(gw_handle_share, bytes, GW_ROLE_PINNED_BUFFER, 4);
  CHECK(get(gw_buffer_get_host_waits, ints) == 0);
  CHECK(get(gw_buffer_get_view, ints).count == 4);
  CHECK(get(gw_buffer_access, ints, 3, 1, GW_ACCESS_READ) ==
        get(gw_buffer_access, bytes, 12, 4, GW_ACCESS_READ));
  CHECK(get(gw_handle_share, current_device(), GW_ROLE_DEVICE, 0) == current_device());
}

TEST_CASE("a call that lacked memory is retried once, and then while collections free something") {
  CHECK(get(gw_memory_should_retry, 0, 0) == 1);
  CHECK(get(gw_memory_should_retry, 1, 0) == 0);
  CHECK(get(gw_memory_should_retry, 15, 1) == 1);
  CHECK(get(gw_memory_should_retry, 16, 1) == 0);
}

#ifdef WITH_DLPACK
TEST_CASE("each element type takes the tensors that the table says") {
  const std::map<std::string, gw_element> elements{{"struct", {}},
                                                   {"bool", GW_ELEMENT_BOOL},
                                                   {"int16", GW_ELEMENT_INT16},
                                                   {"uint16", GW_ELEMENT_UINT16},
                                                   {"int32", GW_ELEMENT_INT32},
                                                   {"uint32", GW_ELEMENT_UINT32},
                                                   {"int64", GW_ELEMENT_INT64},
                                                   {"float16", GW_ELEMENT_FLOAT16},
                                                   {"bfloat16", GW_ELEMENT_BFLOAT16},
                                                   {"float32", GW_ELEMENT_FLOAT32},
                                                   {"float64", GW_ELEMENT_FLOAT64},
                                                   {"complex64", GW_ELEMENT_COMPLEX64}};
  const std::map<std::string, gw_status> results{
      {"accepted", GW_OK}, {"refused", GW_ERROR_INVALID_ARGUMENT}, {"unsupported", GW_ERROR_NOT_SUPPORTED}};
  for (const std::string& line : cases("tensor")) {
    CAPTURE(line);
    std::string element, result;
    uint16_t code = 0, bits = 0, lanes = 0;
    uint64_t size = 0, scalar = 0;
    std::istringstream(line) >> code >> bits >> lanes >> element >> size >> result;
    const DLDataType type{static_cast<uint8_t>(code), static_cast<uint8_t>(bits), lanes};
    const DLManagedTensorVersioned tensor{.version = {1, 0}, .dl_tensor = {&scalar, {kDLCPU, 0}, 0, type}};
    CHECK(gw_dlpack_check_element(reinterpret_cast<uint64_t>(&tensor), elements.at(element), size) ==
          results.at(result));
  }
}
#endif
