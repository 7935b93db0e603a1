// Surfaces and textures, as kernels reach them.
#pragma once

#include "device/code.hpp"
#include "emulator/abi.hpp"
#include "emulator/fault.hpp"

namespace gw::emulator {

/// The table of surfaces, indexed by handle.
const gangway_abi::Surface* surface_table();

/// The table of surfaces, or the texels of a live surface, if that holds the address. Otherwise it is empty.
Range surface_memory(uint64_t address) noexcept;

/// Null if the access is dropped, or if it sets `fault`.
void* locate_texel(const gangway_abi::SurfaceAccess& access, Fault& fault);

gangway_abi::Texel sample_texture(const gangway_abi::TextureRead& read, Fault& fault);

}  // namespace gw::emulator
