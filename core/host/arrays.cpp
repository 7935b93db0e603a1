// The host device's arrays, mipmaps, surfaces and textures.
#include "emulator/emulator.hpp"
#include "host/host_device.hpp"
#include "support/arithmetic.hpp"
#include "support/scope.hpp"

namespace gw::host {
namespace {

using emulator::Texels;

/// Its levels are raw arrays.
using HostMipmap = std::vector<Raw>;

/// The levels that a texture over an array or a mipmap sees.
std::vector<Texels> visible_levels(const TextureSource& source) {
  std::vector<Texels> levels;
  for (const Raw array :
       source.array != 0 ? HostMipmap{source.array} : *pointer_to<HostMipmap>(source.mipmap))
    levels.push_back(*pointer_to<Texels>(array));
  if (!source.view) return levels;

  const TextureView& view = *source.view;
  if (view.compressed()) {
    fail(GW_ERROR_NOT_SUPPORTED, CudaResult::not_supported,
         "view_format is compressed, which the host device does not decode");
  }
  levels.erase(levels.begin(), levels.begin() + view.first_level);
  levels.resize(view.level_count);
  for (Texels& level : levels) {
    level.shape = view.reinterpret(level.shape);
    if (!level.shape.sliced()) continue;
    level.data += view.first_layer * level.shape.faces() * level.pitch * level.shape.extent().height;
    level.shape.depth = view.layer_count * level.shape.faces();
  }
  return levels;
}

}  // namespace

Raw HostDevice::create_array(const ArrayShape& shape) {
  auto texels = std::make_unique<Texels>(nullptr, shape.extent().width, shape);
  texels->data = pointer_to(allocate(shape.extent().bytes()));
  return address_of(texels.release());
}

ArrayShape HostDevice::describe_array(Raw array) { return pointer_to<Texels>(array)->shape; }

void HostDevice::destroy_array(Raw array) noexcept {
  const std::unique_ptr<Texels> texels(pointer_to<Texels>(array));
  free({address_of(texels->data), texels->shape.extent().bytes()});
}

Raw HostDevice::create_mipmap(const ArrayShape& shape, uint32_t levels) {
  auto* mipmap = new HostMipmap;
  const OnFailure undo([&] { destroy_mipmap(address_of(mipmap)); });
  mipmap->reserve(levels);
  for (uint32_t level = 0; level < levels; ++level) mipmap->push_back(create_array(shape.at_level(level)));
  return address_of(mipmap);
}

Raw HostDevice::mipmap_level(Raw mipmap, uint32_t level) {
  const auto& levels = *pointer_to<HostMipmap>(mipmap);
  return level < levels.size() ? levels[level] : 0;
}

void HostDevice::destroy_mipmap(Raw mipmap) noexcept {
  const std::unique_ptr<HostMipmap> levels(pointer_to<HostMipmap>(mipmap));
  for (const Raw level : *levels) destroy_array(level);
}

Raw HostDevice::create_surface(Raw array) {
  check_alive();
  return emulator::create_surface(*pointer_to<Texels>(array));
}

Raw HostDevice::create_texture(const TextureSource& source, const Sampler& sampler) {
  check_alive();
  if (source.mipmap != 0) return emulator::create_texture(visible_levels(source), sampler);
  if (source.array != 0) return emulator::create_texture(visible_levels(source).front(), sampler);
  return emulator::create_texture(
      Texels{pointer_to(source.address), source.pitch, source.shape, source.shape.height == 0}, sampler);
}

}  // namespace gw::host
