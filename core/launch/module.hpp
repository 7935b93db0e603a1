#pragma once

#include <filesystem>

#include "launch/program.hpp"
#include "launch/ptx.hpp"
#include "memory/buffer.hpp"
#include "runtime/raw_resource.hpp"

namespace gw {

class Module : public RawResource<GW_KIND_MODULE> {
 public:
  /// `ptx` is what a cubin was made from, if that is known: it has the parameters' types.
  static std::shared_ptr<Module> load(Context& context, std::string_view image, std::string_view ptx = {},
                                      Jit* jit = nullptr);
  static std::shared_ptr<Module> load(Program& program);
  static std::shared_ptr<Module> load_file(Context& context, const std::filesystem::path& path);

  Module(Context& context, std::string_view image, PtxSignatures signatures, Jit& jit)
      : RawResource(context.device.load_module(image, jit), context), signatures_(std::move(signatures)) {}
  Module(Context& context, Raw raw, gw_ownership ownership) : RawResource(raw, context, ownership) {}

  std::shared_ptr<Buffer> variable(const std::string& name);
  FunctionInfo describe(Raw function, const std::string& name) const {
    return signatures_.complete(name, context.device.describe_function(function));
  }

 private:
  /// Nothing is ordered by a module, and unloading one waits for the whole device.
  bool needs_stamps() const override { return borrowed(); }

  const PtxSignatures signatures_;
};

}  // namespace gw
