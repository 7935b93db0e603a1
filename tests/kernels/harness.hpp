// What the kernel tests share.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "support/objects.hpp"

/// A path that the build passes in the environment.
inline std::filesystem::path path_from(const char* variable) {
  const char* path = std::getenv(variable);
  if (!path) throw std::runtime_error(std::string(variable) + " is not set: run this through meson test");
  return path;
}

inline std::filesystem::path cuda_file(const char* name) { return path_from("KERNEL_SOURCES") / name; }

inline support::Handle load(const std::filesystem::path& file) {
  return support::make(gw_module_load_file, 0, file.string().c_str());
}

/// Launches a kernel and waits for it.
[[nodiscard]] inline gw_status run(gw_module module, const std::string& name, const gw_launch_desc& shape,
                                   std::initializer_list<gw_argument> arguments) {
  const support::Handle kernel = support::make(gw_kernel_create, module, name.c_str());
  return gw_kernel_run(kernel, &shape, arguments.begin(), arguments.size(), nullptr);
}

inline support::Handle zeros(uint64_t bytes) {
  return support::make_buffer({.flags = GW_BUFFER_ZEROED, .count = bytes});
}

inline support::Handle program_of(const std::string& source, const char* name = "mine.cu") {
  return support::make(gw_program_create, 0, source.c_str(), name);
}

inline gw_status compile(gw_program program, std::initializer_list<const char*> options = {}) {
  return gw_program_compile(program, options.begin(), options.size());
}

/// What a call gives in two steps, less its NUL.
template <class Call, class... Inputs>
std::string text_of(Call call, const Inputs&... inputs) {
  std::string text(support::get(call, inputs..., nullptr, 0), '\0');
  support::get(call, inputs..., text.data(), text.size());
  return text.c_str();  // NOLINT(readability-redundant-string-cstr)
}

/// The int that a kernel writes through its only parameter.
inline int result_of(gw_module module, const std::string& kernel = "k", uint32_t threads = 1) {
  const support::Handle output = zeros(4);
  support::ok(run(module, kernel, support::shape({}, {threads}, 256), {support::arg(output)}));
  return support::download<int>(output)[0];
}

inline support::Handle module_of(gw_program program, std::initializer_list<const char*> options = {}) {
  support::ok(compile(program, options));
  return support::make(gw_module_load_program, program);
}

inline void skip_on_gpu() {
  if (support::on_gpu()) SKIP("is about the host device");
}
