// Finding and choosing NVRTC, and what is read from its PTX.
#include <catch2/catch_test_macros.hpp>
#include <clocale>
#include <format>
#include <fstream>

#include "driver/fakes.hpp"
#include "support/objects.hpp"
#include "support/process.hpp"

using namespace support;
namespace fs = std::filesystem;

namespace {

Handle compiled(const char* source, const std::vector<const char*>& options = {}) {
  Handle program = make(gw_program_create, 0, source, nullptr);
  ok(gw_program_compile(program, options.data(), options.size()));
  return program;
}

std::string compiled_image(const std::vector<const char*>& options = {}) {
  std::array<char, 64> image{};
  get(gw_program_get_image, compiled("", options), GW_IMAGE_BEST, image.data(), image.size());
  return image.data();
}

Handle kernel_in_ptx(const char* ptx, const char* name) {
  return make(gw_kernel_create, make(gw_module_load_program, compiled(ptx)), name);
}

gw_argument a_float(float value) { return {GW_ARGUMENT_FLOAT, 4, std::bit_cast<uint32_t>(value)}; }

void expect_refusal(gw_status status, const char* words, Where where = Where::current()) {
  expect(status == GW_ERROR_INVALID_ARGUMENT && mentions(gw_error_get_message(), words), where);
}

}  // namespace

TEST_CASE("code is compiled for the GPU, or for the nearest architecture that NVRTC knows") {
  const std::vector<std::pair<int, std::string>> targets{
      {90, "sm_90"}, {103, "compute_100"}, {110, "compute_100"}, {130, "compute_120"}};
  for (const auto& [architecture, target] : targets) {
    CAPTURE(architecture);
    in_new_process([&] {
      fake::install().architecture = architecture;
      expect(compiled_image() == "NVRTC 12 for " + target);
      ok(gw_log_set_callback([](gw_log_level, const char*, void*) {}, nullptr));
      expect(compiled_image({"-arch=compute_35"}) == "NVRTC 12 for compute_50");
    });
  }
}

TEST_CASE("a GPU that the newest NVRTC has dropped gets an older one") {
  for (const int architecture : {70, 75}) {
    in_new_process([&] {
      fake::Control& driver = fake::install();
      driver.version = 13000;
      driver.architecture = architecture;
      expect(compiled_image() == (architecture == 70 ? "NVRTC 12 for sm_70" : "NVRTC 13 for sm_75"));
      expect(get(gw_device_get_compiler_version, current_device()) == (architecture == 70 ? 12000 : 13000));
    });
  }
}

TEST_CASE("NVRTC is found under a prefix, with its headers and libcu++") {
  for (const auto& [variable, libraries] :
       {std::pair{"CONDA_PREFIX", "lib"}, {"CUDA_HOME", "lib"}, {"CUDA_PATH", "lib64"}}) {
    CAPTURE(variable, libraries);
    const TemporaryFolder prefix;
    const fs::path name = "libnvrtc.so.13";
    fs::create_directories(prefix / "include/cccl");
    fs::create_directory(prefix / libraries);
    std::ofstream(prefix / "include/cuda_fp16.h") << '\n';
    fs::copy(fake::folder() / name, prefix / libraries / name);
    in_new_process([&] {
      if (dlopen(name.c_str(), RTLD_LAZY) != nullptr) SKIP("this machine has NVRTC 13");
      for (const char* other : {"CONDA_PREFIX", "CUDA_HOME", "CUDA_PATH"}) unsetenv(other);
      setenv(variable, (prefix / "").c_str(), 1);
      fake::install_driver().version = 13000;
      std::array<char, 1024> log{};
      get(gw_program_get_log, compiled(""), log.data(), log.size());
      const std::string include = "--include-path=" + fs::canonical(prefix / "include").string();
      expect(log.data() == std::format("{0}\n{0}/cccl\n", include));
    });
  }
}

TEST_CASE("compiling leaves the thread's locale alone") {
  in_new_process([] {
    fake::install();
    const locale_t own = newlocale(LC_ALL_MASK, "C", nullptr);
    uselocale(own);
    compiled("");
    expect(uselocale(LC_GLOBAL_LOCALE) == own);
    freelocale(own);
  });
}

TEST_CASE("a program's PTX gives the parameter types of its cubin, and a bare cubin has only sizes") {
  in_new_process([] {
    fake::install();
    const Handle typed =
        kernel_in_ptx(".version 8.0 .entry move(.param .u64 a, .param .u64 b, .param .u32 n) {}", "move");
    const Handle from = buffer_of(std::vector{1, 2, 3}), to = buffer_of(std::vector{0, 0, 0});
    ok(launch(typed, shape(), {arg(to), arg(from), a_float(2)}));
    expect(download<int>(to) == std::vector{1, 2, 0});
    expect_refusal(launch(typed, shape(), {arg(to), arg(from), a_float(2.5)}), "int32");

    for (const char* untyped :
         {"", ".version 8.0 .entry move(.param .b64 a, .param .b64 b, .param .b32 n) {}",
          ".version 8.0 .entry move(.param .u64 a, .param .f32 disagrees) {}"}) {
      const Handle bare = kernel_in_ptx(untyped, "move");
      upload(to, std::vector{0, 0, 0});
      ok(launch(bare, shape(), {arg(to), arg(from), {GW_ARGUMENT_FLOAT, 4, 3}}));
      expect(download<int>(to) == std::vector{1, 2, 3});
      expect_refusal(launch(bare, shape(), {arg(to), arg(from), {GW_ARGUMENT_FLOAT, 8, 0}}), "8 bytes");
    }
  });
}

TEST_CASE("PTX gives sizes and types however it spells them, also where the driver tells no sizes") {
  in_new_process([] {
    fake::install().version = 12020;
    const char* ptx = R"ptx(// .entry k(.param .f32 in_a_comment)
      .version 8.8
      .func (.param .b32 result) helper(.param .b32 x) { ret; }
      .visible .entry none() {}
      .visible .entry k(
        .param .u64 .ptr .global .align 16 k_param_0, .param.u64.ptr.global.align 4 p, /* .param .u8 gone, */
        .param .u8 k_param_2, .param .s16 $x, .param .f32 f32, .param .f64 d,
        .param .align 8 .b8 k_param_6[24]
      ) .maxntid 64, 1, 1 { .param .b32 local; }
      .file 1 "a .entry k()"
      /* .entry k() */)ptx";
    const Handle kernel = kernel_in_ptx(ptx, "k");
    const std::array<const char*, 7> types{"a pointer", "a pointer", "int8",    "int16",
                                           "float32",   "float64",   "24 bytes"};
    const gw_launch_desc one = shape();
    for (size_t position = 0; position < types.size(); ++position) {
      std::vector arguments(types.size(), arg(0));
      arguments[position] = position < 2 ? a_float(0) : arg(INT64_MAX);
      const std::string words = std::string("which is ") + types.at(position);
      expect_refusal(gw_kernel_launch(kernel, &one, arguments.data(), arguments.size(), 0), words.c_str());
      expect(mentions(gw_error_get_message(), "argument " + std::to_string(position)));
    }
    expect_refusal(launch(kernel_in_ptx(ptx, "none"), one, {arg(0)}), "takes 0 arguments");

    // Text that stops anywhere still loads, since judging it is the driver's job.
    for (std::string cut = ptx; mentions(cut, ".version"); cut.pop_back()) kernel_in_ptx(cut.c_str(), "k");
  });
}
