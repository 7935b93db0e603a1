#include "launch/linker.hpp"

#include <chrono>

namespace gw {
namespace {

/// The others are outputs or addresses, or are unknown and so might be.
void require_numeric(int32_t option) {
  const auto within = [&](int32_t first, int32_t last) { return option >= first && option <= last; };
  if (within(0, 1) || within(7, 16) || within(20, 24) || within(29, 33)) return;
  refuse("option {} is no CUjit_option whose value is a number", option);
}

}  // namespace

void Linker::set_option(int32_t option, int64_t value) {
  require_numeric(option);
  if (value < unset || value > UINT32_MAX) refuse("value is {}, not from -1 to {}", value, UINT32_MAX);
  const std::lock_guard lock(mutex_);
  if (value == unset) {
    jit_.options.erase(option);
  } else {
    jit_.options[option] = value;
  }
}

int64_t Linker::option(int32_t option) {
  require_numeric(option);
  const std::lock_guard lock(mutex_);
  return jit_.options.contains(option) ? jit_.options.at(option) : unset;
}

void Linker::define_symbol(const std::string& name, uint64_t address) {
  const std::lock_guard lock(mutex_);
  jit_.symbols[name] = address;
}

void Linker::add(gw_linker_input input, std::string_view image, std::string name) {
  if (image.empty()) fail(GW_ERROR_BAD_FILE, CudaResult::invalid_image, "image is empty: its length is 0");
  const std::lock_guard lock(mutex_);
  if (name.empty()) name = std::format("input {}", inputs_.size());
  inputs_.push_back({input, std::string(image), std::move(name), jit_.options});
}

template <class Step>
void Linker::run(Step&& step) {
  const std::lock_guard lock(mutex_);
  const auto start = std::chrono::steady_clock::now();
  jit_.info_log.clear();
  jit_.error_log.clear();
  try {
    step();
  } catch (const Error& error) {
    if (jit_.error_log.empty()) jit_.error_log = error.what();
    throw;
  }
  milliseconds_ = std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count();
}

std::shared_ptr<Module> Linker::load(std::string_view image) {
  std::shared_ptr<Module> module;
  run([&] { module = Module::load(context_, image, {}, &jit_); });
  return module;
}

void Linker::link() {
  run([&] {
    if (inputs_.empty()) refuse("linker has no inputs");
    cubin_ = context_.device.link(inputs_, jit_);
  });
}

std::string Linker::image() {
  const std::lock_guard lock(mutex_);
  if (cubin_.empty()) refuse("linker has not linked yet");
  return cubin_;
}

std::string Linker::info_log() {
  const std::lock_guard lock(mutex_);
  return jit_.info_log;
}

std::string Linker::error_log() {
  const std::lock_guard lock(mutex_);
  return jit_.error_log;
}

}  // namespace gw
