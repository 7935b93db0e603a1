// The host device turns a stray access into a fault, and can be reset after it.
#include <catch2/catch_test_macros.hpp>
#include <format>
#include <fstream>

#include "harness.hpp"
#include "support/process.hpp"

using namespace support;

namespace {

class Strays {
 public:
  /// Checks the fault's words and its line, and resets the device.
  void faults(const std::string& kernel, const gw_launch_desc& shape, gw_argument memory, int n,
              std::string_view words, int32_t result = 700, Where where = Where::current()) const {
    const gw_status status = run(module_, kernel, shape, {memory, arg(n)});
    refused(status, {GW_ERROR_DEVICE_LOST, result}, "kernel " + kernel + ", block (", where);
    refused(status, GW_ERROR_DEVICE_LOST, words, where);
    const std::string message = gw_error_get_message();
    INFO(message);
    CHECK(message.ends_with(std::format("strays.cu:{}", marked_line(kernel))));
    ok(gw_device_reset(current_device()));
  }

  void passes(const std::string& kernel, const gw_launch_desc& shape, gw_argument memory, int n,
              Where where = Where::current()) const {
    ok(run(module_, kernel, shape, {memory, arg(n)}), where);
  }

 private:
  static int marked_line(const std::string& kernel) {
    std::ifstream file(cuda_file("strays.cu"));
    int number = 1;
    for (std::string line; std::getline(file, line) && !line.ends_with("// " + kernel);) ++number;
    return number;
  }

  const Handle module_ = (skip_on_gpu(), load(cuda_file("strays.cu")));
};

Handle labelled(Handle memory, const char* label) {
  ok(gw_handle_set_label(memory, label));
  return memory;
}

uint64_t device_address(gw_buffer buffer) { return get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE); }

}  // namespace

TEST_CASE_METHOD(Strays, "An access outside a buffer is a fault that names it") {
  const Handle image = labelled(zeros(4000), "image"), few = zeros(400);
  const char* overrun =
      "block (3, 0, 0), thread (232, 0, 0): a write of 4 bytes at offset 4000 is outside buffer \"image\" of "
      "4000 bytes at ";
  faults("fills", shape({4}, {256}), arg(image), 0, overrun);
  faults("fills", shape({16}, {256}), arg(image), 0, overrun);
  faults("fills", shape({}, {256}), arg(few), 0, "offset 400 is outside a buffer of 400 bytes");
  faults("reads", shape(), arg(image), -1, "a read of 4 bytes at offset -4 is outside buffer \"image\"");
  faults("fills", shape(), arg(image), 1 << 30, "offset 4294967296 is outside buffer \"image\"");
  faults("fills", shape(), pointer(device_address(image) + 3996), 1,
         "offset 4000 is outside buffer \"image\"");
  faults("fills", shape(), pointer(0), 5, "null pointer");
  passes("fills", shape({4}, {250}), arg(image), 0);
  CHECK(download<float>(image) == std::vector(1000, 1.0F));

  for (const auto& [kernel, most] :
       {std::pair("adds", 999), {"loads", 999}, {"clears", 4000}, {"copies", 990}, {"assigns", 39}}) {
    passes(kernel, shape(), arg(image), most);
    faults(kernel, shape(), arg(image), most + 1, "outside buffer \"image\" of 4000 bytes");
  }

  const Handle pinned = labelled(pinned_buffer(100), "pinned");
  faults("fills", shape(), arg(pinned), 25, "outside buffer \"pinned\" of 100 bytes");
  const Handle resident = labelled(make_resident({.count = 10, .element_size = 4}), "resident");
  faults("fills", shape(), arg(resident), 10, "outside buffer \"resident\" of 40 bytes");
}

TEST_CASE_METHOD(Strays, "Disposed memory and ordinary host memory are faults") {
  Handle target = labelled(zeros(64), "target");
  const Handle holder = buffer_of(std::vector{device_address(target)});
  passes("follows", shape(), arg(holder), 15);
  faults("follows", shape(), arg(holder), 16, "outside buffer \"target\" of 64 bytes");
  target.reset();
  faults("follows", shape(), arg(holder), 0, "is in buffer \"target\" of 64 bytes, which was disposed");

  std::vector<float> ordinary(100);
  faults("fills", shape(), pointer(reinterpret_cast<uint64_t>(ordinary.data())), 7,
         "argument 0 is an ordinary host pointer");
  CHECK(ordinary[7] == 0);
}

TEST_CASE("A buffer that is disposed after a launch is still that launch's") {
  const Handle kernel = kernel_of("extern \"C\" __global__ void k(int* in, int* out) { *out = *in; }", "k");
  const Handle stream = make_stream(), output = zeros(4);
  Handle input = buffer_of(std::vector{42});
  Stall stall(stream);
  ok(launch(kernel, shape(), {arg(input), arg(output)}, stream));
  input.reset();
  stall.release();
  ok(gw_stream_wait(stream));
  CHECK(download<int>(output)[0] == 42);
}

TEST_CASE_METHOD(Strays, "An access outside shared memory, a variable or a local array is a fault") {
  const Handle a = zeros(8);
  passes("shares", shape({}, {64}), arg(a), 0);
  faults("shares", shape({}, {64}), arg(a), 1, "offset 256 is outside shared variable \"tile\" of 256 bytes");
  faults("shares", shape({}, {64}), arg(a), -1, "offset -4 is outside shared variable \"tile\" of 256 bytes");
  faults("lends", shape({}, {64}), arg(a), 1, "outside shared variable \"first\" of 256 bytes");
  passes("extends", shape({}, {64}, 256), arg(a), 0);
  faults("extends", shape({}, {64}), arg(a), 0, "outside the launch's dynamic shared memory of 0 bytes");
  faults("extends", shape({}, {64}, 64), arg(a), 0,
         "thread (16, 0, 0): a write of 4 bytes at offset 64 is outside");

  for (const auto& [kernel, last, words] :
       {std::tuple("weighs", 8, "outside variable \"weights\" of 36 bytes"),
        {"keeps", 7, "outside its local array"},
        {"allocates", 5, "outside a malloc'd block of 24 bytes"}}) {
    passes(kernel, shape(), arg(a), last);
    faults(kernel, shape(), arg(a), last + 1, words);
  }
}

TEST_CASE_METHOD(Strays, "A stack that overflows is a fault") {
  const Handle a = zeros(8);
  passes("recurses", shape({2}, {2}), arg(a), 1000);
  faults("recurses", shape({2}, {2}), arg(a), -1, "a deep recursion");

  constexpr const char* source = R"(extern "C" __global__ void huge(float* a, int n) {
    volatile float own[16 << 20];
    own[n] = 1;
    *a = own[n];
  })";
  ok(launch(kernel_of(source, "huge"), shape({2}, {64}), {arg(a), arg(0)}));
  refused(gw_device_wait(current_device()), {GW_ERROR_DEVICE_LOST, 700}, "a huge local array) at test.cu:1");
  ok(gw_device_reset(current_device()));
}

TEST_CASE_METHOD(Strays, "Arithmetic whose result would not be a GPU's is a fault") {
  const Handle a = zeros(8);
  for (const auto& [kernel, good, bad, words] : {std::tuple("shifts", 31, 32, "'unsigned int' by 32 bits"),
                                                 {"shifts_right", 31, 32, "by 32 bits"},
                                                 {"casts", 2, 3, "a cast to 'int'"},
                                                 {"divides", 1, -1, "divided by -1"}}) {
    passes(kernel, shape(), arg(a), good);
    faults(kernel, shape(), arg(a), bad, words, 719);
  }
}

TEST_CASE_METHOD(Strays, "A reset stops a kernel that spins on another stream") {
  const Handle a = zeros(8), stream = make_stream();
  const Handle trap = kernel_of("extern \"C\" __global__ void k() { __trap(); }", "k"), other = make_stream();
  const Stall stall(stream);
  ok(launch(trap, shape(), {}, other));
  refused(gw_stream_wait(other), GW_ERROR_DEVICE_LOST, "until it is reset");
  ok(gw_device_reset(current_device()));
  CHECK_FALSE(stall.expired());
  passes("fills", shape(), arg(a), 1);
  CHECK(download<float>(a) == std::vector{0.0F, 1.0F});
}

TEST_CASE_METHOD(Strays, "A reset gives back the memory that was freed while the device was lost") {
  const auto free_memory = [] {
    ok(gw_memory_trim(current_device()));
    return get(gw_device_get_free_memory, current_device());
  };
  const Handle trap = kernel_of("extern \"C\" __global__ void k() { __trap(); }", "k");
  const uint64_t before = free_memory();
  {
    const Handle large = zeros(16 << 20);
    const Handle stream = make_stream();
    ok(launch(trap, shape(), {}, stream));
    refused(gw_stream_wait(stream), GW_ERROR_DEVICE_LOST, "until it is reset");
  }
  ok(gw_device_reset(current_device()));
  CHECK(free_memory() == before);
}

TEST_CASE("One variable turns the checks off") {
  skip_on_gpu();
  run_child("Unchecked", {"GANGWAY_CHECKS=0"});
}

TEST_CASE_METHOD(Strays, "Unchecked", "[.child]") {
  float ordinary = 0;
  passes("fills", shape(), pointer(reinterpret_cast<uint64_t>(&ordinary)), 0);
  CHECK(ordinary == 1);
}
