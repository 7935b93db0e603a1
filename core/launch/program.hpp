#pragma once

#include "runtime/context.hpp"

namespace gw {

/// CUDA C++ source, and what compiling it gave.
class Program : public Object {
 public:
  static constexpr gw_kind kind = GW_KIND_PROGRAM;

  Program(Context& context, std::string text, std::string name)
      : context(context), source_{std::move(text), std::move(name)} {}

  Context& context;

  void add_header(const std::string& name, std::string text);
  void add_name_expression(std::string expression);
  void compile(std::span<const std::string> options);

  std::string log();
  /// PTX ends in a NUL, as NVRTC's does.
  std::string image(gw_image_kind wanted);
  std::string lowered_name(const std::string& expression);

 private:
  const Compilation& compiled(CudaResult otherwise) const;

  std::mutex mutex_;
  Source source_;
  std::optional<Compilation> result_;
};

}  // namespace gw
