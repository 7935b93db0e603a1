// Options, occupancy, callbacks, and the driver's compiler and linker.
#include <atomic>
#include <cstring>

#include "common.hpp"
#include "support/process.hpp"

using namespace support;

namespace {

using Fetch = gw_status (*)(gw_handle, void*, uint64_t, uint64_t*);

std::string fetched(Fetch fetch, gw_handle handle) {
  std::string bytes(get(fetch, handle, nullptr, 0), 0);
  get(fetch, handle, bytes.data(), bytes.size());
  return bytes;
}

std::string ptx_of(const char* source, const char* option) {
  const Handle program = make(gw_program_create, 0, source, nullptr);
  ok(gw_program_compile(program, &option, 1));
  std::string ptx(get(gw_program_get_image, program, GW_IMAGE_PTX, nullptr, 0), 0);
  get(gw_program_get_image, program, GW_IMAGE_PTX, ptx.data(), ptx.size());
  return ptx;
}

}  // namespace

TEST_CASE("a device keeps its options") {
  const gw_device device = current_device();
  for (const auto& [option, value] : {std::pair{GW_OPTION_STACK_BYTES, 2048}, {GW_OPTION_CACHE_CONFIG, 2}}) {
    const uint64_t before = get(gw_device_get_option, device, option);
    ok(gw_device_set_option(device, option, value));
    CHECK(get(gw_device_get_option, device, option) == static_cast<uint64_t>(value));
    ok(gw_device_set_option(device, option, before));
  }
  ok(gw_device_set_option(device, GW_OPTION_FLAGS, get(gw_device_get_option, device, GW_OPTION_FLAGS)));
  ok(gw_device_set_option(device, GW_OPTION_PROFILING, 1));
  ok(gw_device_set_option(device, GW_OPTION_PROFILING, 0));
  ok(gw_device_set_option(device, GW_OPTION_RESET_L2, 0));
  CHECK(get(gw_device_get_option, device, GW_OPTION_LAZY_LOADING) - 1 < 2);
  CHECK(get(gw_device_get_option, device, GW_OPTION_UUID_LOW) !=
        get(gw_device_get_option, device, GW_OPTION_UUID_HIGH));
  uint64_t value = 0;
  refused(gw_device_get_option(device, GW_OPTION_PROFILING, &value), invalid_value, "only be set");
  refused(gw_device_set_option(device, GW_OPTION_UUID_LOW, 0), invalid_value, "only be read");
}

TEST_CASE("a kernel's attributes are shared by its handles") {
  const Handle kernel = test_kernel("advance");
  const Handle other = make(gw_kernel_wrap, 0, get(gw_kernel_get_raw, kernel));
  CHECK(get(gw_kernel_get_attribute, other, GW_KERNEL_CARVEOUT) == -1);
  ok(gw_kernel_set_attribute(kernel, GW_KERNEL_CARVEOUT, 50));
  CHECK(get(gw_kernel_get_attribute, other, GW_KERNEL_CARVEOUT) == 50);
  refused(gw_kernel_set_attribute(kernel, GW_KERNEL_CARVEOUT, 101), invalid_value, "-1 to 100");
  refused(gw_kernel_set_attribute(kernel, GW_KERNEL_CACHE_MODE_CA, 1), invalid_value, "only be read");
  ok(gw_kernel_set_attribute(kernel, GW_KERNEL_CARVEOUT, -1));
}

TEST_CASE("occupancy follows threads and shared memory") {
  const gw_device device = current_device();
  if (get(gw_device_get_attribute, device, GW_ATTRIBUTE_COMPUTE_MAJOR) != 9) SKIP("the figures are Hopper's");
  const Handle kernel = test_kernel("add_one");
  const auto blocks = [&](uint32_t threads, uint64_t shared) {
    return get(gw_kernel_get_occupancy, kernel, threads, shared, 0);
  };
  CHECK(Ints{blocks(1, 0), blocks(65, 0), blocks(256, 0), blocks(1024, 0), blocks(1025, 0)} ==
        Ints{32, 21, 8, 2, 0});
  CHECK(Ints{blocks(32, 10'000), blocks(32, 48 * KiB), blocks(32, 49 * KiB), blocks(32, GW_ALL)} ==
        Ints{20, 4, 0, 0});
}

TEST_CASE("a cooperative launch runs if its blocks fit at once", "[provokes]") {
  const Handle values = buffer_of(Ints{1, 2});
  gw_launch_desc together = shape({1}, {2});
  together.flags = GW_LAUNCH_COOPERATIVE;
  ok(launch(test_kernel("add_one"), together, {arg(values), arg(2)}));
  together.grid_x = 1'000'000;
  refused(launch(test_kernel("add_one"), together, {arg(values), arg(2)}), {GW_ERROR_INVALID_ARGUMENT, 720});
  CHECK(download<int32_t>(values) == Ints{2, 3});
}

TEST_CASE("a module lists its kernels, also when one is not found", "[provokes]") {
  const Handle module = make(gw_kernel_get_module, test_kernel("add"));
  CHECK(fetched(gw_module_get_kernel_names, module).starts_with("add\nadd_one\nadvance\n"));
  gw_kernel kernel = 0;
  refused(gw_kernel_create(module, "addOne", &kernel), {GW_ERROR_NOT_FOUND, 500},
          "It has add, add_one, advance");
}

TEST_CASE("a pointer tells its allocation") {
  const Handle pinned = pinned_buffer(100);
  const uint64_t start = get(gw_buffer_get_pointer, pinned, GW_SIDE_HOST);
  const gw_pointer_info info = get(gw_pointer_get_info, 0, start + 40);
  CHECK(info.memory == GW_MEMORY_PINNED);
  CHECK(
      std::vector{info.start, info.bytes, info.host_address, info.device_address} ==
      std::vector<uint64_t>{start, 100, start + 40, get(gw_buffer_get_pointer, pinned, GW_SIDE_DEVICE) + 40});
  const Handle remote = device_buffer(100);
  CHECK(get(gw_pointer_get_info, 0, get(gw_buffer_get_pointer, remote, GW_SIDE_DEVICE)).host_address == 0);
}

TEST_CASE("a callback holds its stream, touches pinned memory, and cannot wait") {
  const Handle kernel = test_kernel("add_one");
  const Handle stream = make_stream();
  const Handle number = pinned_buffer(4);
  Handle doomed = device_buffer(4);
  *host_data<int32_t>(number) = 1;
  std::promise<void> all_queued;
  int32_t wait_result = 0;
  auto times_ten = [&](gw_status status) {
    all_queued.get_future().wait();
    if (status == GW_OK) *host_data<int32_t>(number) *= 10;
    if (gw_stream_wait(stream) != GW_OK) wait_result = gw_error_get_cuda_result();
    doomed.reset();
  };
  ok(launch(kernel, shape(), {arg(number), arg(1)}, stream));
  add_callback(stream, times_ten);
  ok(launch(kernel, shape(), {arg(number), arg(1)}, stream));
  all_queued.set_value();
  CHECK(*host_data<int32_t>(number) == 21);
  CHECK(wait_result == 800);
}

TEST_CASE("a callback hears of a lost device", "[provokes]") { run_child("a callback behind a fault"); }

TEST_CASE("a callback behind a fault", "[.child]") {
  const Handle fault = test_kernel("fault");
  const Handle stream = make_stream();
  std::promise<void> all_queued;
  std::promise<gw_status> heard;
  auto hold = [&](gw_status) { all_queued.get_future().wait(); };
  auto tell = [&](gw_status status) { heard.set_value(status); };
  add_callback(stream, hold);
  ok(launch(fault, shape(), {}, stream));
  add_callback(stream, tell);
  all_queued.set_value();
  CHECK(gw_stream_wait(stream) == GW_ERROR_DEVICE_LOST);
  CHECK(heard.get_future().get() == GW_ERROR_DEVICE_LOST);
}

TEST_CASE("a stream waits for a value that the host writes", "[stalls]") {
  const Handle stream = make_stream();
  const Handle flag = pinned_buffer(8);
  const uint64_t pointer = get(gw_buffer_get_pointer, flag, GW_SIDE_DEVICE);
  struct Case {
    gw_comparison comparison;
    uint32_t size;
    uint64_t value, before, after;
  };
  for (const Case& one :
       {Case{GW_WAIT_AT_LEAST, 4, 5, 0xffff'ffff, 6}, Case{GW_WAIT_EQUAL, 8, GiB * 8, 0, GiB * 8},
        Case{GW_WAIT_AND, 4, 6, 9, 4}, Case{GW_WAIT_NOR, 8, ~uint64_t{2}, 2, 1}}) {
    std::atomic_ref(*host_data<uint64_t>(flag)) = one.before;
    ok(gw_stream_wait_value(stream, pointer, one.value, one.size, one.comparison));
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    CHECK(get(gw_stream_query, stream) == 0);
    std::atomic_ref(*host_data<uint64_t>(flag)) = one.after;
    ok(gw_stream_wait(stream));
  }
  CHECK(get(gw_stream_get_id, stream) != get(gw_stream_get_id, make_stream()));
}

TEST_CASE("a load with options keeps its logs", "[provokes]") {
  constexpr int32_t verbose = 12;
  const Handle linker = make(gw_linker_create, 0);
  ok(gw_linker_set_option(linker, verbose, 1));
  CHECK(get(gw_linker_get_option, linker, verbose) == 1);
  gw_module module = 0;
  const std::string bad = "// Not code.";
  refused(gw_linker_load(linker, bad.data(), bad.size(), &module), GW_ERROR_BAD_FILE);
  CHECK(fetched(gw_linker_get_error_log, linker).size() > 1);

  const std::string ptx = ptx_of(test_source, "-arch=compute_75");
  const Handle kernel =
      make(gw_kernel_create, make(gw_linker_load, linker, ptx.data(), ptx.size()), "add_one");
  CHECK(fetched(gw_linker_get_error_log, linker).size() == 1);
  CHECK(get(gw_linker_get_wall_time, linker) > 0);
  if (on_gpu()) CHECK(mentions(fetched(gw_linker_get_info_log, linker), "registers"));
  const Handle values = buffer_of(Ints{1});
  ok(launch(kernel, shape(), {arg(values), arg(1)}));
  CHECK(download<int32_t>(values) == Ints{2});
}

TEST_CASE("a GPU links code in two parts", "[provokes]") {
  const Handle linker = make(gw_linker_create, 0);
  const auto add = [&](const std::string& ptx) {
    ok(gw_linker_add(linker, GW_INPUT_PTX, ptx.data(), ptx.size() - 1, nullptr));
  };
  if (!on_gpu()) {
    add("any");
    return refused(gw_linker_link(linker), {GW_ERROR_NOT_SUPPORTED, 801}, "one program");
  }
  add(ptx_of(R"(__device__ int twice(int); extern "C" __global__ void run(int* v) { *v = twice(*v); })",
             "-rdc=true"));
  CHECK(gw_linker_link(linker) != GW_OK);
  CHECK(mentions(fetched(gw_linker_get_error_log, linker), "twice"));
  add(ptx_of("__device__ int twice(int x) { return 2 * x; }", "-rdc=true"));
  ok(gw_linker_link(linker));
  const std::string cubin = fetched(gw_linker_get_image, linker);
  const Handle value = buffer_of(Ints{21});
  ok(launch(make(gw_kernel_create, make(gw_module_load, 0, cubin.data(), cubin.size()), "run"), shape(),
            {arg(value)}));
  CHECK(download<int32_t>(value) == Ints{42});
}

TEST_CASE("the per-thread stream queues work") {
  const Handle own = make(gw_stream_wrap, 0, 2, GW_BORROW);
  const Handle values = buffer_of(Ints{1});
  ok(launch(test_kernel("add_one"), shape(), {arg(values), arg(1)}, own));
  ok(gw_stream_wait(own));
  CHECK(get(gw_stream_get_id, own) != 0);
  CHECK(download<int32_t>(values) == Ints{2});
}
