#include "launch/program.hpp"

namespace gw {
namespace {

/// Gathers NVRTC's four spellings of the architecture into one last option, the device's by default.
std::vector<std::string> with_architecture(Context& context, std::span<const std::string> given) {
  std::string architecture = std::format("sm_{}{}", context.limit(GW_ATTRIBUTE_COMPUTE_MAJOR),
                                         context.limit(GW_ATTRIBUTE_COMPUTE_MINOR));
  std::vector<std::string> options;
  for (size_t index = 0; index < given.size(); ++index) {
    const std::string& option = given[index];
    const size_t name_end = option.find_first_of("= ");
    const std::string name = option.substr(0, name_end);
    if (name != "-arch" && name != "--gpu-architecture") {
      options.push_back(option);
    } else if (name_end != std::string::npos) {
      architecture = option.substr(name_end + 1);
    } else {
      architecture = ++index < given.size() ? given[index] : "";
    }
  }
  options.push_back("--gpu-architecture=" + architecture);
  return options;
}

}  // namespace

void Program::add_header(const std::string& name, std::string text) {
  const std::lock_guard lock(mutex_);
  source_.headers.insert_or_assign(name, std::move(text));
}

void Program::add_name_expression(std::string expression) {
  const std::lock_guard lock(mutex_);
  if (result_ && result_->failure == CudaResult::none) {
    fail(GW_ERROR_COMPILATION, nvrtc_expression_after_compilation,
         "expression \"{}\" comes too late: the program is compiled", expression);
  }
  source_.name_expressions.push_back(std::move(expression));
}

void Program::compile(std::span<const std::string> options) {
  const std::lock_guard lock(mutex_);
  result_ = context.device.compile(source_, with_architecture(context, options));
  if (result_->failure == CudaResult::none) return;
  fail(GW_ERROR_COMPILATION, result_->failure, "{} does not compile:\n{}", source_.name, result_->log);
}

std::string Program::log() {
  const std::lock_guard lock(mutex_);
  return result_ ? result_->log : "";
}

std::string Program::image(gw_image_kind wanted) {
  const std::lock_guard lock(mutex_);
  const Compilation& result = compiled(nvrtc_invalid_program);
  if (context.device.traits.one_kind_of_image || wanted == GW_IMAGE_PTX ||
      (wanted == GW_IMAGE_BEST && result.cubin.empty())) {
    return result.ptx + '\0';
  }
  return result.cubin;
}

std::string Program::lowered_name(const std::string& expression) {
  const std::lock_guard lock(mutex_);
  const auto& names = compiled(nvrtc_name_before_compilation).lowered_names;
  const auto found = names.find(expression);
  if (found != names.end()) return found->second;
  fail(GW_ERROR_COMPILATION, nvrtc_expression_not_valid, "expression \"{}\" was not added before compiling",
       expression);
}

const Compilation& Program::compiled(CudaResult otherwise) const {
  if (result_ && result_->failure == CudaResult::none) return *result_;
  fail(GW_ERROR_COMPILATION, otherwise, "program {} has not been compiled", source_.name);
}

}  // namespace gw
