#include "exchange/npy.hpp"

#include "exchange/npy_format.hpp"
#include "platform/data_file.hpp"
#include "transfer/copy.hpp"

namespace gw {
namespace {

void require_numpy_type(const ElementType& type) {
  if (type.element != GW_ELEMENT_BFLOAT16) return;
  fail(GW_ERROR_NOT_SUPPORTED,
       "element is bfloat16, which .npy files lack: save and load its bits as uint16");
}

}  // namespace

void save_npy(const std::shared_ptr<Buffer>& buffer, const ElementType& type, const std::string& path) {
  require_numpy_type(type);
  if (buffer->layout.rows != 0) {
    fail(GW_ERROR_INVALID_ARGUMENT, "{} is pitched: copy it to a plain one first", buffer->named("buffer"));
  }
  const uint64_t bytes = buffer->layout.bytes();
  const std::string header = npy_header(type, type.count_in(bytes, "buffer"));

  ReplacementFile file(path);
  file.write(std::as_bytes(std::span(header)));
  std::vector<std::byte> chunk;
  for (uint64_t offset = 0; offset < bytes; offset += chunk.size()) {
    chunk.resize(std::min(npy_chunk_bytes, bytes - offset));
    copy(Endpoint::of(chunk.data(), chunk.size()), Endpoint::of(buffer, offset), {{chunk.size()}}, nullptr);
    file.write(chunk);
  }
  file.commit();
}

std::shared_ptr<Buffer> load_npy(Context& context, const ElementType& type, const std::string& path) {
  require_numpy_type(type);
  const InputFile file(path);
  const NpyReader reader(std::format("'{}'", path), file.size(), std::bind_front(&InputFile::read, &file),
                         type);
  auto buffer = Buffer::create(context, GW_MEMORY_DEVICE, {reader.count(), type.size}, false);
  reader.read([&](uint64_t offset, std::span<const std::byte> chunk) {
    copy(Endpoint::of(buffer, offset), Endpoint::of(chunk.data(), chunk.size()), {{chunk.size()}}, nullptr);
  });
  return buffer;
}

}  // namespace gw
