// Surfaces and textures, as kernels reach them.
#pragma once

#include "emulator/abi.hpp"
#include "emulator/fault.hpp"

namespace gw::emulator {

/// The table of surfaces, indexed by handle.
const gangway_abi::Surface* surface_table();

/// Null if the access is dropped, or if it sets `fault`.
void* locate_texel(const gangway_abi::SurfaceAccess& access, Fault& fault);

gangway_abi::Texel sample_texture(const gangway_abi::TextureRead& read, Fault& fault);

}  // namespace gw::emulator
