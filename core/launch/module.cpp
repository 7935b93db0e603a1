#include "launch/module.hpp"

#include <cerrno>
#include <fstream>

#include "launch/sources.hpp"
#include "support/log.hpp"

namespace gw {
namespace {

std::string read_file(const std::filesystem::path& path) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  std::string bytes(error ? 0 : size, '\0');
  if (!error && !std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    error.assign(errno, std::generic_category());
  }
  if (error)
    fail(GW_ERROR_IO, CudaResult::file_not_found, "cannot read path {}: {}", path.string(), error.message());
  return bytes;
}

/// Editors on Windows begin a text file with a byte order mark, which the driver and NVRTC do not expect.
std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

/// `file` is where the image was read, if that is known.
std::shared_ptr<Module> load_image(Context& context, std::string_view image, std::string_view ptx, Jit* jit,
                                   const std::filesystem::path& file) {
  if (image.empty()) fail(GW_ERROR_BAD_FILE, CudaResult::invalid_image, "image is empty: its length is 0");
  image = without_byte_order_mark(image);
  Jit plain;
  try {
    return make_resource<Module>(context, image, PtxSignatures(ptx.empty() ? image : ptx),
                                 jit ? *jit : plain);
  } catch (const Error& error) {
    // This is how a device that runs no GPU's code refuses some.
    if (error.status() != GW_ERROR_NOT_SUPPORTED || error.result() != CudaResult::no_binary_for_gpu) throw;
    const std::filesystem::path source = find_source(image, file, error);
    log(GW_LOG_NOTICE, std::format("compiling {} in place of {}", source.string(),
                                   file.empty() ? "a GPU's image" : file.string()));
    return Module::load_file(context, source);
  }
}

}  // namespace

std::shared_ptr<Module> Module::load(Context& context, std::string_view image, std::string_view ptx,
                                     Jit* jit) {
  return load_image(context, image, ptx, jit, {});
}

std::shared_ptr<Module> Module::load(Program& program) {
  const std::string ptx = program.image(GW_IMAGE_PTX);
  try {
    return load(program.context, program.image(GW_IMAGE_BEST), ptx);
  } catch (const Error& error) {
    // The cubin was compiled for another GPU. The driver can still compile the PTX for any later one.
    if (error.result() != CudaResult::no_binary_for_gpu) throw;
    return load(program.context, ptx);
  }
}

std::shared_ptr<Module> Module::load_file(Context& context, const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  if (path.extension() != ".cu") return load_image(context, bytes, {}, nullptr, path);
  Program program(context, std::string(without_byte_order_mark(bytes)), path.string());
  program.compile(std::array{"--include-path=" + std::filesystem::absolute(path).parent_path().string()});
  // The caller never sees this program, so the log is the only place for its warnings.
  if (const std::string warnings = program.log(); warnings.find_first_not_of(" \n") != std::string::npos) {
    log(GW_LOG_WARNING, std::format("compiling {}:\n{}", path.string(), warnings));
  }
  return load(program);
}

std::shared_ptr<Buffer> Module::variable(const std::string& name) {
  const auto range = context.device.find_variable(raw(), name);
  if (!range)
    fail(GW_ERROR_NOT_FOUND, CudaResult::not_found, "name: the module has no variable \"{}\"", name);
  auto block = Block::adopt_foreign(
      context, {.where = {GW_MEMORY_DEVICE, *range, range->address}, .parent = shared_from_this()});
  return std::make_shared<Buffer>(context, GW_MEMORY_DEVICE, Slice{std::move(block)}, Layout{range->length});
}

}  // namespace gw
