// From source to a loaded kernel: names, options, errors, images and the cache.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <fstream>
#include <future>

#include "harness.hpp"
#include "support/process.hpp"

using namespace support;
namespace fs = std::filesystem;

namespace {

std::string kernel_giving(const std::string& value) {
  return "extern \"C\" __global__ void k(int* out) { *out = " + value + "; }\n";
}

gw_status load_image(const std::string& image) {
  gw_module module = 0;
  const gw_status status = gw_module_load(0, image.data(), image.size(), &module);
  const Handle owner(module);
  return status;
}

const Refusal compile_error{GW_ERROR_COMPILATION, 6};

}  // namespace

TEST_CASE("Kernels are found however they are declared") {
  const Handle program = program_of(R"cu(
    #define KERNEL(name, value) __global__ void name(int* out) { *out = value; }
    extern "C" { KERNEL(by_macro, 1) }
    __global__ void overloaded(int* out);
    __global__ void overloaded(float*, int = 1'000) {}
    void __global__ overloaded(int* out) { *out = sizeof("__global__ asm(} ") + sizeof(R"x(")x") + '}' - 143; }
    namespace outer { namespace inner { __global__ void nested(int*); extern __shared__ int area[]; } }
    __global__ void outer::inner::nested(int* out) { area[1] = 3; extern __shared__ int same[]; *out = same[1]; }
    template <class T, int n = 4> __global__ void generic(T* out) { *out = n; }
    template <> __global__ void generic<int, 0>(int* out) { *out = 5; }
    template <int n> __global__ void __launch_bounds__(n * 32, 2) bounded(int* out) {
      __shared__ int cells[n];
      cells[threadIdx.x % n] = n;
      __syncthreads();
      *out = cells[n - 1];
    }
    struct Twice { __device__ __noinline__ int operator()(int x) const { return 2 * x; } };
    template <class F> __global__ void apply(int* out) { new (out) int(std::move(F())(4)); }
    typedef unsigned long long uint64_t;
  )cu");
  for (const char* expression : {"generic<int>", "&bounded<6>", "apply<Twice>"})
    ok(gw_program_add_name_expression(program, expression));
  const Handle module = module_of(program);

  CHECK(result_of(module, "by_macro") == 1);
  CHECK(result_of(module, "_Z10overloadedPi") == 2);
  CHECK(result_of(module, "_ZN5outer5inner6nestedEPi") == 3);
  CHECK(text_of(gw_program_get_lowered_name, program, "generic<int>") == "_Z7genericIiLi4EEvPT_");
  CHECK(result_of(module, "_Z7genericIiLi4EEvPT_") == 4);
  CHECK(result_of(module, "_Z7genericIiLi0EEvPT_") == 5);
  CHECK(result_of(module, text_of(gw_program_get_lowered_name, program, "apply<Twice>")) == 8);

  const std::string bounded = text_of(gw_program_get_lowered_name, program, "&bounded<6>");
  const gw_kernel_info info = get(gw_kernel_get_info, make(gw_kernel_create, module, bounded.c_str()));
  CHECK(info.max_threads_per_block == 192);
  CHECK(info.static_shared_bytes >= 24);
  CHECK(info.static_shared_bytes <= 32);
  CHECK(result_of(module, bounded, 192) == 6);
  CHECK_THROWS(result_of(module, bounded, 193));

  gw_kernel kernel = 0;
  refused(gw_kernel_create(module, "overloaded", &kernel), {GW_ERROR_NOT_FOUND, 500});
  refused(gw_kernel_create(module, "_ZNK5TwiceclEi", &kernel), {GW_ERROR_NOT_FOUND, 500});
}

TEST_CASE("Each thread has its own parameters, and room for large locals") {
  const Handle module = module_of(program_of(R"(
    struct Mixed { char tag; double weight; float4 v; };
    extern "C" __global__ void k(bool flag, Mixed mixed, short small, int* out, int n) {
      volatile int local[8000];
      for (int i = 0; i < n; ++i) local[i] = threadIdx.x;
      mixed.tag += local[n - 1];
      __syncthreads();
      out[local[n / 2]] = flag + mixed.tag + mixed.weight + mixed.v.w + small;
    })"));
  const struct alignas(16) {
    char tag = 10;
    double weight = 200;
    std::array<float, 4> v{0, 0, 0, 3000};
  } mixed;
  const Handle output = zeros(12);
  const gw_argument bytes{GW_ARGUMENT_BYTES, sizeof mixed, reinterpret_cast<uint64_t>(&mixed)};
  ok(run(module, "k", shape({}, {3}), {arg(true), bytes, arg(short{-5}), arg(output), arg(8000)}));
  CHECK(download<int>(output) == std::vector{3206, 3207, 3208});
}

TEST_CASE("Each load of a program has its own variables") {
  const Handle program = program_of(R"(
    __constant__ int table[3] = {1, 2, 3};
    __constant__ const int fixed[2] = {8, 9};
    namespace state { __device__ int calls; }
    static __device__ int offset = 0;
    extern "C" __global__ void k(int* out) { *out = 100 * ++state::calls + table[2] + offset + fixed[*out]; })");
  for (const char* expression : {"&state::calls", "&offset", "&fixed"})
    ok(gw_program_add_name_expression(program, expression));
  const Handle first = module_of(program), second = make(gw_module_load_program, program);
  const auto variable = [&](gw_module module, const char* expression) {
    return make(gw_module_get_variable, module,
                text_of(gw_program_get_lowered_name, program, expression).c_str());
  };

  upload(make(gw_module_get_variable, first, "table"), std::vector{0, 0, 30});
  upload(variable(first, "&offset"), std::vector{1000});
  CHECK(result_of(first) == 1138);
  CHECK(result_of(first) == 1238);
  CHECK(result_of(second) == 111);
  CHECK(download<int>(variable(first, "&state::calls")) == std::vector{2});
  upload(variable(second, "&fixed"), std::vector{6, 7});
  CHECK(download<int>(variable(second, "&fixed")) == std::vector{6, 7});
  CHECK(result_of(make(gw_module_load_program, program)) == 111);
}

TEST_CASE("NVRTC's options and headers are honoured") {
  const TemporaryFolder folder;
  fs::create_directory(folder / "a b");
  std::ofstream(folder / "a b/disk.h") << "#define DISK 20000\n";
  const Handle program = program_of(R"(
    #include "nested/first.h"
    #include <disk.h>
    #ifdef GONE
    #error
    #endif
    __device__ consteval int one() { return 1; }
    extern "C" __global__ void k(int* out) {
      assert(false);
      *out = SCALE * FLAG * one() + SPACED + __CUDA_ARCH__ + SECOND + DISK + EARLY;
    })");
  ok(gw_program_add_header(program, "nested/first.h", "#include \"../../second.h\""));
  ok(gw_program_add_header(program, "../../second.h", "#define SECOND 3000"));
  ok(gw_program_add_header(program, "early.h", "#define EARLY 100000"));
  const std::string include = "--include-path=" + (folder / "a b").string();
  const Handle module = module_of(
      program, {"-DSCALE=2", "--define-macro=FLAG", "-DSPACED=(1 + 4)", "-DNDEBUG", "-DGONE", "-UGONE",
                "--std=c++20", "--pre-include=early.h", "-arch=compute_75", "--use_fast_math", "-lineinfo",
                "--fmad=false", "--maxrregcount=32", include.c_str()});
  CHECK(result_of(module) == 123757);

  for (const char* option :
       {"--no-such-option", "-fplugin=x", "--std=c++5", "-arch=pentium", "stray", "@file"})
    refused(compile(program_of(""), {option}), {GW_ERROR_COMPILATION, 5});
}

TEST_CASE("An option's text stays within that option on the host device") {
  skip_on_gpu();
  const Handle program = program_of(kernel_giving("B + C + 12 OVER 4 + E + F"));
  CHECK(result_of(module_of(program, {"-DA=\\", "-DB=1000", "-DOPEN=/*", "-DC=200", "-DOVER=/",
                                      "-DE=40 // forty", "-UG\\", "-DF=5"})) == 1248);
  refused(compile(program, {"--pre-include=assert.h\" extra"}), {GW_ERROR_COMPILATION, 5});
}

TEST_CASE("A GPU's kernels can include cooperative groups and libcu++") {
  skip_without_gpu();
  const Handle program = program_of(R"(
    #include <cooperative_groups.h>
    #include <cuda/std/limits>
    #include <cuda/std/type_traits>
    extern "C" __global__ void k(int* out) {
      static_assert(cuda::std::is_signed<int>::value, "");
      *out = cooperative_groups::this_thread_block().size() + cuda::std::numeric_limits<signed char>::max();
    })");
  CHECK(result_of(module_of(program), "k", 3) == 130);
}

TEST_CASE("A compile error names the user's file and line") {
  const std::string place = on_gpu() ? "my kernels.cu(3)" : "my kernels.cu:3:";
  refused(compile(program_of("\n__global__ void k(\n int* p) { p[0] = missing; }", "my kernels.cu")),
          compile_error, place);

  const Handle program = program_of("#include \"part.h\"");
  ok(gw_program_add_header(program, "part.h", "\nnonsense here;"));
  refused(compile(program), compile_error, on_gpu() ? "part.h(2)" : "part.h:2:");

  refused(compile(program_of("__device__ int absent();" + kernel_giving("absent()"))), compile_error,
          "absent");
  refused(
      compile(program_of(
          R"(__global__ void k(int* p) { __shared__ int s[13000]; s[*p] = 1; __syncthreads(); *p = s[9]; })")),
      compile_error, "too much shared data");
  for (const char* broken :
       {"__global__", "__global__ void k(int", "__global__ void k() {", "extern __shared__ int s[",
        "__global__ (>){}", "} __device__ __launch_bounds__", "asm", "\"", "R\"("})
    refused(compile(program_of(broken)), compile_error, "error");
}

TEST_CASE("The host device refuses by name what it cannot run") {
  skip_on_gpu();
  const auto check = [](const std::string& source, const char* words) {
    refused(compile(program_of(source)), compile_error, words);
  };
  check("__global__ void k() {\n asm volatile(\"nop;\"); }", "mine.cu:2: error: inline PTX");
  check("#include <mma.h>", "tensor cores");
  check("__global__ void k() { k<<<1, 1>>>(); }", "a launch from a kernel");
}

TEST_CASE("Source written for nvcc may include the usual headers on the host device") {
  skip_on_gpu();
  std::string source = "\xef\xbb\xbf";
  for (const char* header :
       {"cuda.h", "cuda_runtime.h", "device_launch_parameters.h", "cuda_fp16.h", "stdio.h", "stdlib.h",
        "stdint.h", "string.h", "float.h", "math.h", "time.h", "cassert", "type_traits"})
    source += "#include <" + std::string(header) + ">\r\n";
  const Handle program =
      program_of(source + kernel_giving("sqrt(16.0f) + abs(-2.0) + min(INT8_MAX, 1) + isnan(__expf(1))"),
                 "odd \"name\" $(x) \\.cu");
  CHECK(result_of(module_of(program)) == 7);
  CHECK(text_of(gw_program_get_log, program).empty());
}

TEST_CASE("The host device loads its own image as text, and says why not others") {
  skip_on_gpu();
  const Handle program = program_of(kernel_giving("42"));
  ok(compile(program));
  const std::string image = text_of(gw_program_get_image, program, GW_IMAGE_PTX);
  const TemporaryFolder folder;
  std::ofstream file(folder / "k.ptx", std::ios::binary);
  for (const char c : image) file << (c == '\n' ? "\r" : "") << c;
  file.close();
  CHECK(result_of(load(folder / "k.ptx")) == 42);

  const Refusal invalid{GW_ERROR_BAD_FILE, 200};
  std::string changed = image;
  changed[changed.rfind('.')] = '1';
  for (const std::string& damaged : {changed, image.substr(0, image.size() / 2), image.substr(0, 25)})
    refused(load_image(damaged), invalid, "damaged");
  refused(load_image("hello"), invalid);
  changed = image;
  refused(load_image(changed.insert(changed.find('\n'), "x")), GW_ERROR_BAD_FILE, "compile the source again");
  for (const char* foreign :
       {".version 8.0\n.target sm_75\n.address_size 64\n", "\177ELF\2\1\1", "\x50\xed\x55\xba\1"})
    refused(load_image(foreign), {GW_ERROR_NOT_SUPPORTED, 209}, "load the CUDA C++ source");
}

TEST_CASE("The cache serves racing processes, and survives damage", "[shell]") {
  const TemporaryFolder folder;
  const fs::path cache = folder / "gangway/kernels", compiler = folder / "counting c++";
  std::ofstream(compiler)
      << "#!/bin/sh\ncase \"$*\" in *program.ii*) echo >>\"$0.log\";; esac\nexec c++ \"$@\"\n";
  fs::permissions(compiler, fs::perms::owner_all);
  const auto compilations = [&] { return fs::file_size(compiler.string() + ".log"); };
  const auto child = [&](int value) {
    std::vector<std::string> command = this_program();
    command.emplace_back("Compiling with a header on disk");
    return run_process(command, {"GANGWAY_DEVICE=host", "XDG_CACHE_HOME=" + (folder / "").string(),
                                 "GANGWAY_CXX=" + compiler.string(), "VALUE=" + std::to_string(value)})
        .exit_code;
  };

  std::ofstream(folder / "value.h") << "#define VALUE 1\n";
  std::array<std::future<int>, 4> racers;
  for (auto& racer : racers) racer = std::async(std::launch::async, child, 1);
  for (auto& racer : racers) CHECK(racer.get() == 0);
  REQUIRE(std::distance(fs::directory_iterator(cache), {}) == 1);
  const auto raced = compilations();
  CHECK(child(1) == 0);
  CHECK(compilations() == raced);

  const fs::path entry = *fs::directory_iterator(cache);
  fs::resize_file(entry, fs::file_size(entry) / 2);
  CHECK(child(1) == 0);
  CHECK(child(1) == 0);
  CHECK(compilations() == raced + 1);

  // Anyone could have put code there.
  fs::permissions(cache, fs::perms::all);
  CHECK(child(1) == 0);
  CHECK(compilations() == raced + 2);
  fs::permissions(cache, fs::perms::owner_all);

  std::ofstream(folder / "value.h") << "#define VALUE 2\n";
  CHECK(child(2) == 0);
}

TEST_CASE("Compiling with a header on disk", "[.child]") {
  const fs::path name = path_from("XDG_CACHE_HOME") / "beside.cu";
  const Handle program = program_of("#include \"value.h\"\n" + kernel_giving("VALUE"), name.string().c_str());
  CHECK(result_of(module_of(program)) == std::stoi(path_from("VALUE").string()));
}

TEST_CASE("With no compiler, compiling says so and the rest works") {
  skip_on_gpu();
  const TemporaryFolder folder;
  const Handle program = program_of(kernel_giving("42"));
  ok(compile(program));
  std::ofstream(folder / "k.ptx") << text_of(gw_program_get_image, program, GW_IMAGE_PTX);
  run_child("No compiler", {"GANGWAY_CXX", "PATH=" + (folder / "").string()});
}

TEST_CASE("No compiler", "[.child]") {
  refused(compile(program_of(kernel_giving("42"))), GW_ERROR_NO_DEVICE, "needs a C++ compiler");
  CHECK(result_of(load(path_from("PATH") / "k.ptx")) == 42);
}
