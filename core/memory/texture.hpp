#pragma once

#include "memory/buffer.hpp"
#include "memory/mipmap.hpp"

namespace gw {

class Texture : public RawResource<GW_KIND_TEXTURE> {
 public:
  /// What a texture was asked to be.
  struct Recipe {
    std::shared_ptr<Array> array;
    std::shared_ptr<Mipmap> mipmap;
    std::shared_ptr<Buffer> buffer;  ///< If there is neither.
    gw_format format{};
    uint32_t channels = 0;
    Sampler sampler;
    TextureView view;
  };

  static std::shared_ptr<Texture> create(Recipe recipe);

  Texture(const std::shared_ptr<Resource>& memory, const TextureSource& source, const Sampler& sampler,
          Recipe recipe)
      : RawResource(memory->context.device.create_texture(source, sampler), memory->context, GW_OWN, memory),
        recipe(std::move(recipe)) {}

  const Recipe recipe;
};

}  // namespace gw
