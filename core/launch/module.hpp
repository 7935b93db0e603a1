#pragma once

#include <filesystem>

#include "launch/program.hpp"
#include "memory/buffer.hpp"
#include "runtime/raw_resource.hpp"

namespace gw {

class Module : public RawResource<GW_KIND_MODULE> {
 public:
  static std::shared_ptr<Module> load(Context& context, std::string_view image);
  static std::shared_ptr<Module> load(Program& program);
  static std::shared_ptr<Module> load_file(Context& context, const std::filesystem::path& path);

  Module(Context& context, std::string_view image)
      : RawResource(context.device.load_module(image), context) {}
  Module(Context& context, Raw raw, gw_ownership ownership) : RawResource(raw, context, ownership) {}

  std::shared_ptr<Buffer> variable(const std::string& name);
};

}  // namespace gw
