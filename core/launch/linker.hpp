#pragma once

#include "launch/module.hpp"

namespace gw {

/// Options for the driver's compiler, its logs, and code to link. It holds nothing of the device's.
class Linker : public Object {
 public:
  static constexpr gw_kind kind = GW_KIND_LINKER;
  static constexpr int64_t unset = -1;

  explicit Linker(Context& context) : context_(context) {}

  void set_option(int32_t option, int64_t value);
  int64_t option(int32_t option);
  void define_symbol(const std::string& name, uint64_t address);
  void add(gw_linker_input input, std::string_view image, std::string name);

  std::shared_ptr<Module> load(std::string_view image);
  void link();
  std::string image();

  /// These three are of the last load or link.
  std::string info_log();
  std::string error_log();
  float milliseconds() const { return milliseconds_; }

 private:
  template <class Step>
  void run(Step&& step);

  Context& context_;
  std::mutex mutex_;
  Jit jit_;
  std::vector<LinkInput> inputs_;
  std::string cubin_;
  std::atomic<float> milliseconds_ = 0;
};

}  // namespace gw
