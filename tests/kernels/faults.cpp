// A fault loses the device, so each runs in a process of its own.
#include <catch2/catch_test_macros.hpp>

#include "harness.hpp"
#include "support/process.hpp"

using namespace support;

namespace {

struct Fault {
  std::string kernel;
  int32_t result;
  const char* words;  ///< Of the host device's message.
  bool on_gpu_too;
};

const std::vector<Fault> faults{
    {"traps", 719, "__trap() at ", true},
    {"asserts", 710, "assert(!chosen()) failed at ", true},
    {"follows_null", 700, "null pointer", true},
    {"misaligns_pointer", 716, "misaligned", true},
    {"reads_outside", 700, "4 bytes at (4, 3, 0) is out of range", true},
    {"writes_outside", 700, "4 bytes at (20, 0, 0) is out of range", true},
    {"misaligns_surface", 716, "4 bytes at (6, 1, 0) is misaligned", true},
    {"divides_by_zero", 719, "division by zero", false},
    {"forgets_return", 719, "no value to return", false},
    {"deadlocks", 719, "barrier cannot complete", false},
    {"leaves_mask", 719, "leaves out its own lane, 11", false},
    {"mistakes_surface_rank", 700, "3D surface access of 4 bytes at (0, 0, 0) is to a 2D array", false},
    {"mistakes_texture_rank", 700, "is from a 2D texture", false},
    {"invents_surface", 700, "no live surface", false},
    {"invents_texture", 700, "no live texture", false},
};

}  // namespace

TEST_CASE("A fault is reported with its place, and loses the device") {
  for (size_t i = 0; i < faults.size(); ++i) {
    INFO(faults[i].kernel);
    if (faults[i].on_gpu_too || !on_gpu()) run_child("One fault", {"FAULT=" + std::to_string(i)});
  }
}

TEST_CASE("One fault", "[.child]") {
  const Fault& fault = faults.at(std::stoul(path_from("FAULT").string()));
  const Handle module = load(cuda_file("faults.cu")), memory = zeros(64);
  const Handle array = make_array({.width = 5, .height = 3, .format = GW_FORMAT_INT32, .channels = 1});
  const Handle surface = make(gw_surface_create, array);
  const Handle texture =
      make_texture({.source = array, .address_x = GW_ADDRESS_CLAMP, .address_y = GW_ADDRESS_CLAMP});

  const gw_status status =
      run(module, fault.kernel, shape({40}, {8, 8}), {arg(memory), arg(surface), arg(texture), arg(0)});
  refused(status, {GW_ERROR_DEVICE_LOST, fault.result});
  if (!on_gpu()) {
    refused(status, GW_ERROR_DEVICE_LOST, "kernel " + fault.kernel + ", block (2, 0, 0), thread (3, 1, 0)");
    refused(status, GW_ERROR_DEVICE_LOST, fault.words);
  }
  refused(gw_device_wait(current_device()), {GW_ERROR_DEVICE_LOST, fault.result});
}

TEST_CASE("A fault on one host device leaves the next one's kernels whole") {
  run_child("Faults beside work", {"GANGWAY_DEVICE=host", "GANGWAY_HOST_DEVICES=2"});
}

TEST_CASE("Faults beside work", "[.child]") {
  constexpr const char* source = R"(extern "C" __global__ void count(int* total, int limit) {
    const int threads = __syncthreads_count(1);
    assert(threadIdx.x < limit);
    if (__syncthreads_and(1)) atomicAdd(total, threads);
  })";
  const auto count = [&](int limit) {
    const Handle total = zeros(4);
    ok(launch(kernel_of(source, "count"), shape({8}, {1024}), {arg(total), arg(limit)}));
    return gw_device_wait(current_device()) == GW_OK ? download<int>(total)[0] : -1;
  };
  CHECK(count(500) == -1);
  CHECK(mentions(gw_error_get_message(), "test.cu:3"));
  ok(gw_device_set_current(get(gw_device_get, 1)));
  CHECK(count(1024) == 8 * 1024 * 1024);
}

TEST_CASE("A kernel's printf reaches standard output") {
  CHECK(mentions(run_child("Printing"), "thread 1 of 2 has 0.50 and 12345678901\n"));
}

TEST_CASE("Printing", "[.child]") {
  constexpr const char* source = R"(extern "C" __global__ void print() {
    printf("%s %d of %u has %.2f and %lld\n", "thread", threadIdx.x, blockDim.x, threadIdx.x / 2.0f, 12345678901);
  })";
  ok(launch(kernel_of(source, "print"), shape({}, {2}), {}));
  ok(gw_device_wait(current_device()));
}
