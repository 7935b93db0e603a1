// The driver's compiler and linker.
#include "cuda/cuda_device.hpp"
#include "cuda/image.hpp"
#include "support/arithmetic.hpp"

namespace gw::cuda {
namespace {

/// Options as the driver takes them: two arrays, of which it writes to the second.
struct JitArrays {
  std::vector<CUjit_option> options;
  std::vector<void*> values;

  void add(int32_t option, uint64_t value) {
    options.push_back(static_cast<CUjit_option>(option));
    values.push_back(pointer_to<void>(value));
  }
  unsigned count() const { return static_cast<unsigned>(options.size()); }
};

/// Lends the driver the options and logs of one load or link.
class JitSession : public JitArrays {
 public:
  explicit JitSession(Jit& jit) : jit_(jit) {
    for (const auto& [option, value] : jit.options) add(option, static_cast<uint64_t>(value));
    add(CU_JIT_INFO_LOG_BUFFER, address_of(info_.data()));
    add(CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, log_bytes - 1);
    add(CU_JIT_ERROR_LOG_BUFFER, address_of(errors_.data()));
    add(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, log_bytes - 1);
    if (jit.symbols.empty()) return;
    for (const auto& [name, address] : jit.symbols) {
      names_.push_back(name.c_str());
      addresses_.push_back(address);
    }
    add(CU_JIT_GLOBAL_SYMBOL_NAMES, address_of(names_.data()));
    add(CU_JIT_GLOBAL_SYMBOL_ADDRESSES, address_of(addresses_.data()));
    add(CU_JIT_GLOBAL_SYMBOL_COUNT, names_.size());
  }

  /// Runs a call of the driver, and keeps what it wrote. A failure begins with `what`, and holds the log.
  template <class Step>
  void run(const std::string& what, Step&& step) {
    try {
      step();
    } catch (const Error& error) {
      report();
      fail(error.status(), error.result(), "{}: {}{}{}", what, error.what(),
           jit_.error_log.empty() ? "" : "\n", jit_.error_log);
    }
    report();
  }

 private:
  static constexpr size_t log_bytes = 128 * kib;

  void report() {
    jit_.info_log = info_.data();
    jit_.error_log = errors_.data();
    const auto threads = std::ranges::find(options, CU_JIT_THREADS_PER_BLOCK);
    if (threads == options.end()) return;
    const void* achieved = values[static_cast<size_t>(threads - options.begin())];
    jit_.options[CU_JIT_THREADS_PER_BLOCK] = static_cast<uint32_t>(address_of(achieved));
  }

  Jit& jit_;
  std::vector<char> info_ = std::vector<char>(log_bytes);
  std::vector<char> errors_ = std::vector<char>(log_bytes);
  std::vector<const char*> names_;
  std::vector<uint64_t> addresses_;
};

}  // namespace

Raw CudaDevice::load_module(std::string_view image, Jit& jit) {
  check_image_length(image);
  const std::string terminated(image);
  JitSession session(jit);
  CUmodule module = nullptr;
  const OnFailure unload([&] {
    if (module) destroy(GW_KIND_MODULE, address_of(module));
  });
  session.run("image does not load", [&] {
    call(driver_.ModuleLoadDataEx, &module, terminated.c_str(), session.count(), session.options.data(),
         session.values.data());
  });
  return address_of(module);
}

std::string CudaDevice::link(std::span<const LinkInput> inputs, Jit& jit) {
  const JitOptions shared = jit.options;
  JitSession session(jit);
  CUlinkState made = nullptr;
  call(driver_.LinkCreate, session.count(), session.options.data(), session.values.data(), &made);
  const auto end = [&](CUlinkState state) { call_quietly(driver_.LinkDestroy, state); };
  const std::unique_ptr<CUlinkState_st, decltype(end)> state(made, end);

  for (const LinkInput& input : inputs) {
    JitArrays own;
    for (const auto& [option, value] : input.options) {
      if (!shared.contains(option) || shared.at(option) != value)
        own.add(option, static_cast<uint64_t>(value));
    }
    session.run(input.name + " does not link", [&] {
      // PTX needs its NUL, which a string has behind its end. A host object is an ELF file too.
      const bool ptx = input.kind == GW_INPUT_PTX;
      if (!ptx) check_image_length(input.image);
      call(driver_.LinkAddData, made, static_cast<CUjitInputType>(input.kind),
           static_cast<void*>(const_cast<char*>(input.image.c_str())), input.image.size() + (ptx ? 1 : 0),
           input.name.c_str(), own.count(), own.options.data(), own.values.data());
    });
  }
  void* cubin = nullptr;
  size_t length = 0;
  session.run("the inputs do not link", [&] { call(driver_.LinkComplete, made, &cubin, &length); });
  return {static_cast<const char*>(cubin), length};
}

}  // namespace gw::cuda
