// Programs, modules, kernels and their arguments.
#include <fstream>
#include <limits>

#include "common.hpp"
#include "support/process.hpp"

using namespace support;

namespace {

/// What a call gives that asks for the length first, then for the bytes.
template <class Call, class... Inputs>
std::string text_of(Call call, const Inputs&... inputs) {
  std::string text(get(call, inputs..., nullptr, 0), '?');
  CHECK(get(call, inputs..., text.data(), text.size()) == text.size());
  return text;
}

Handle program_of(const char* source, const char* name = nullptr) {
  return make(gw_program_create, 0, source, name);
}

constexpr const char* answer_source = R"(extern "C" __global__ void answer(int* out) { *out = 42; })";

Ints run_once(gw_module module, const std::string& name) {
  const Handle out = buffer_of(Ints{0});
  ok(launch(make(gw_kernel_create, module, name.c_str()), shape(), {arg(out)}));
  return download<int32_t>(out);
}

}  // namespace

TEST_CASE("a program takes headers, options and name expressions") {
  const Handle program = program_of(R"(#include "my dir/base.h"
    template <int factor> __global__ void scaled(int* out) { *out = factor * BASE + EXTRA; })");
  ok(gw_program_add_header(program, "my dir/base.h", "#define BASE 10"));
  ok(gw_program_add_name_expression(program, "scaled<3>"));
  uint64_t length = 0;
  gw_module early = 0;
  refused(gw_program_get_lowered_name(program, "scaled<3>", nullptr, 0, &length), {GW_ERROR_COMPILATION, 9});
  CHECK(gw_module_load_program(program, &early) != GW_OK);

  const std::vector options{"-DEXTRA=4", "--std=c++17", "--use_fast_math"};
  ok(gw_program_compile(program, options.data(), options.size()));
  const std::string lowered = text_of(gw_program_get_lowered_name, program, "scaled<3>");
  CHECK(lowered == std::string("_Z6scaledILi3EEvPi") + '\0');
  CHECK(run_once(make(gw_module_load_program, program), lowered) == Ints{34});

  refused(gw_program_get_lowered_name(program, "scaled<4>", nullptr, 0, &length), {GW_ERROR_COMPILATION, 10},
          "scaled<4>");
  refused(gw_program_add_name_expression(program, "scaled<4>"), {GW_ERROR_COMPILATION, 8});
}

TEST_CASE("a compile error carries the log, with the user's file and line") {
  const Handle program = program_of("\n__global__ void broken() { missing_name = 1; }", "my kernel.cu");
  refused(gw_program_compile(program, nullptr, 0), {GW_ERROR_COMPILATION, 6}, "missing_name");
  const std::string log = text_of(gw_program_get_log, program);
  CHECK((mentions(log, "my kernel.cu(2)") || mentions(log, "my kernel.cu:2")));
  CHECK(log.back() == '\0');

  std::string small(4, '?');
  uint64_t length = 0;
  CHECK(gw_program_get_log(program, small.data(), small.size(), &length) != GW_OK);
  CHECK(small == "????");
  gw_module module = 0;
  CHECK(gw_module_load_program(program, &module) != GW_OK);

  const char* option = "--no-such-option";
  refused(gw_program_compile(program_of(answer_source), &option, 1), {GW_ERROR_COMPILATION, 5}, option);
}

TEST_CASE("an image loads from memory and from a file, as does source") {
  const Handle program = program_of(answer_source);
  ok(gw_program_compile(program, nullptr, 0));
  const TemporaryFolder folder;
  for (const gw_image_kind kind : {GW_IMAGE_BEST, GW_IMAGE_PTX, GW_IMAGE_CUBIN}) {
    CAPTURE(kind);
    const std::string image = text_of(gw_program_get_image, program, kind);
    CHECK(run_once(make(gw_module_load, 0, image.data(), image.size()), "answer") == Ints{42});
    std::ofstream(folder / "an image é", std::ios::binary) << image;
    CHECK(run_once(make(gw_module_load_file, 0, (folder / "an image é").string().c_str()), "answer") ==
          Ints{42});
  }
  std::ofstream(folder / "answer.cu") << answer_source;
  CHECK(run_once(make(gw_module_load_file, 0, (folder / "answer.cu").string().c_str()), "answer") ==
        Ints{42});
}

TEST_CASE("the warnings of a source file that is loaded go to the log") {
  const TemporaryFolder folder;
  std::ofstream(folder / "clean.cu") << answer_source;
  std::ofstream(folder / "doubtful.cu") << "#warning mind the gap\n" << answer_source;
  const Log log;
  make(gw_module_load_file, 0, (folder / "clean.cu").string().c_str());
  CHECK(log.text.empty());
  make(gw_module_load_file, 0, (folder / "doubtful.cu").string().c_str());
  CHECK(mentions(log.text, "doubtful.cu"));
  CHECK(mentions(log.text, "mind the gap"));
}

TEST_CASE("an old architecture is raised, with a warning") {
  skip_without_gpu();
  const Handle program = program_of(answer_source);
  const char* option = "--gpu-architecture=compute_20";
  const Log log;
  ok(gw_program_compile(program, &option, 1));
  CHECK(mentions(log.text, "20"));
  CHECK(run_once(make(gw_module_load_program, program), "answer") == Ints{42});
}

TEST_CASE("what is not an image, a kernel or a variable is refused by name", "[provokes]") {
  const TemporaryFolder folder;
  const std::string junk = "this is not an image";
  gw_handle out = 0;
  refused(gw_module_load(0, junk.data(), junk.size(), &out), GW_ERROR_BAD_FILE);
  CHECK(gw_error_get_cuda_result() != 0);
  refused(gw_module_load_file(0, (folder / "absent.ptx").string().c_str(), &out), GW_ERROR_IO, "absent.ptx");
  refused(gw_module_load_file(0, (folder / "").string().c_str(), &out), GW_ERROR_IO);

  const Handle module = make(gw_kernel_get_module, test_kernel("add"));
  refused(gw_kernel_create(module, "subtract", &out), {GW_ERROR_NOT_FOUND, 500}, "subtract");
  refused(gw_module_get_variable(module, "absent", &out), {GW_ERROR_NOT_FOUND, 500}, "absent");
  CHECK(out == 0);
}

TEST_CASE("variables and kernels keep their module, and each load has its own variables") {
  const Handle program = program_of(test_source, "test.cu");
  ok(gw_program_compile(program, nullptr, 0));
  Handle module = make(gw_module_load_program, program);
  const Handle counter = make(gw_module_get_variable, module, "counter");
  Handle advance = make(gw_kernel_create, module, "advance");
  upload(make(gw_module_get_variable, module, "offset"), Ints{10});
  CHECK(download<int32_t>(make(gw_module_get_variable,
                               make(gw_module_wrap, 0, get(gw_module_get_raw, module), GW_BORROW),
                               "offset")) == Ints{10});
  module.reset();
  ok(launch(advance, shape(), {}));
  advance.reset();
  CHECK(download<int32_t>(counter) == Ints{15});
  refused(fill(object(counter), bytes(8), 0), outside_device_memory);
  CHECK(download<int32_t>(make(gw_module_get_variable, make(gw_module_load_program, program), "counter")) ==
        Ints{5});
}

TEST_CASE("a kernel describes itself") {
  const Handle add = test_kernel("add");
  const gw_kernel_info info = get(gw_kernel_get_info, add);
  CHECK(info.device == current_device());
  CHECK(info.max_threads_per_block == 1024);
  CHECK(info.static_shared_bytes == 0);
  CHECK(info.max_dynamic_shared_bytes == 48 * 1024);
  CHECK(text_of(gw_kernel_get_name, add) == std::string("add") + '\0');
  CHECK(get(gw_kernel_get_raw, add) != 0);
}

TEST_CASE("buffers and pointers pass to a kernel, and Run gives its time") {
  const Handle a = buffer_of(Floats{1, 2});
  const Handle b = buffer_of(Floats{0, 10, 20});
  const Handle sum = device_buffer(8);
  const std::vector arguments{read_only(a), pointer(get(gw_buffer_get_pointer, b, GW_SIDE_DEVICE) + 4),
                              arg(sum), arg(2)};
  const gw_launch_desc two = threads(2);
  float milliseconds = -1;
  ok(gw_kernel_run(test_kernel("add"), &two, arguments.data(), arguments.size(), &milliseconds));
  CHECK(milliseconds >= 0);
  CHECK(download<float>(sum) == Floats{11, 22});
}

TEST_CASE("bools, reals and structs keep their C layout") {
  const Handle ints = device_buffer(12);
  ok(launch(test_kernel("bools"), shape(), {arg(true), arg(false), arg(ints), arg(7)}));
  CHECK(download<int32_t>(ints) == Ints{1, 0, 7});

  const Handle reals = buffer_of(std::vector<double>(3));
  ok(launch(test_kernel("reals"), shape(), {arg(reals), arg(1.5F), arg(0.1)}));
  CHECK(download<double>(reals) == std::vector{1.5, 0.1, 0.0});

  const struct {
    bool on = true;
    double weight = 2.5;
    int16_t code = -3;
  } mixed;
  const auto address = reinterpret_cast<uint64_t>(&mixed);
  ok(launch(test_kernel("mixed"), shape(), {arg(reals), {GW_ARGUMENT_BYTES, sizeof mixed, address}}));
  CHECK(download<double>(reals) == std::vector{1.0, 2.5, -3.0});
  refused(launch(test_kernel("mixed"), shape(), {arg(reals), {GW_ARGUMENT_BYTES, 16, address}}),
          GW_ERROR_INVALID_ARGUMENT, "24");
}

TEST_CASE("an integer of another width passes if its value fits") {
  const Handle kernel = test_kernel("integers");
  const Handle out = device_buffer(40);
  const auto pass = [&](auto... values) { return launch(kernel, shape(), {arg(out), arg(values)...}); };
  ok(pass(int64_t{-128}, uint64_t{65535}, int8_t{-1}, uint64_t{0xffffffff}, int16_t{-2}));
  const std::vector<int64_t> expected{-128, 65535, -1, 0xffffffff, -2};
  CHECK(download<int64_t>(out) == expected);

  refused(pass(-129, 0, 0, 0, 0), GW_ERROR_INVALID_ARGUMENT, "-129");
  refused(pass(0, 65536, 0, 0, 0), GW_ERROR_INVALID_ARGUMENT, "65536");
  refused(pass(0, 0, uint64_t{1} << 32U, 0, 0), GW_ERROR_INVALID_ARGUMENT, "4294967296");
  refused(pass(0, 0, std::numeric_limits<int64_t>::min(), 0, 0), GW_ERROR_INVALID_ARGUMENT);
  CHECK(download<int64_t>(out) == expected);
}

TEST_CASE("a wrong argument is refused with its position") {
  const Handle kernel = test_kernel("reals");
  const Handle out = buffer_of(std::vector{7.0, 7.0});
  refused(launch(kernel, shape(), {arg(out), arg(1.F)}), GW_ERROR_INVALID_ARGUMENT, "3");
  refused(launch(kernel, shape(), {arg(out), arg(1.F), arg(1.), arg(1)}), GW_ERROR_INVALID_ARGUMENT, "4");
  refused(launch(kernel, shape(), {arg(out), arg(1.), arg(1.)}), GW_ERROR_INVALID_ARGUMENT, "argument 1");
  refused(launch(kernel, shape(), {arg(out), arg(1.F), arg(1.F)}), GW_ERROR_INVALID_ARGUMENT, "argument 2");
  refused(launch(kernel, shape(), {arg(out), arg(out), arg(1.)}), GW_ERROR_INVALID_ARGUMENT, "argument 1");
  refused(launch(kernel, shape(), {arg(float_array(2)), arg(1.F), arg(1.)}), GW_ERROR_INVALID_HANDLE,
          "argument 0");
  CHECK(download<double>(out) == std::vector{7.0, 7.0});
}

TEST_CASE("every thread of a three-dimensional launch runs once") {
  constexpr uint64_t count = uint64_t{2} * 3 * 4 * 5 * 3 * 2;
  const Handle visits = buffer_of(Ints(count));
  ok(launch(test_kernel("visit"), shape({2, 3, 4}, {5, 3, 2}), {arg(visits)}));
  CHECK(same(download<int32_t>(visits), Ints(count, 1)));
}

TEST_CASE("launches that a GPU refuses are refused") {
  const Handle kernel = test_kernel("advance");
  for (const gw_launch_desc& bad :
       {shape({0}), shape({1, 0}), shape({1, 1, 0}), shape({}, {0}), shape({}, {1025}),
        shape({}, {32, 32, 2}), shape({}, {1, 1, 65}), shape({}, {65536, 65536}), shape({1U << 31U}),
        shape({1, 65536}), shape({1, 1, 65536}), shape({}, {}, 48 * 1024 + 1)}) {
    CAPTURE(bad.grid_x, bad.grid_y, bad.grid_z, bad.block_x, bad.block_y, bad.block_z, bad.shared_bytes);
    refused(launch(kernel, bad, {}), invalid_value);
  }
}

TEST_CASE("more than 48 KiB of shared memory needs asking for", "[provokes]") {
  constexpr uint32_t size = 60 * 1024;
  const Handle kernel = test_kernel("last_shared");
  const Handle out = device_buffer(4);
  refused(launch(kernel, shape({}, {}, size), {arg(out), arg(size / 4)}), invalid_value, "shared");
  ok(gw_kernel_set_max_dynamic_shared(kernel, size));
  refused(gw_kernel_set_max_dynamic_shared(kernel, 16 * MiB), invalid_value);
  CHECK(get(gw_kernel_get_info, kernel).max_dynamic_shared_bytes == size);
  ok(launch(kernel, shape({}, {}, size), {arg(out), arg(size / 4)}));
  CHECK(download<int32_t>(out) == Ints{size / 4});
}
