#include "host/attributes.hpp"

#include "emulator/emulator.hpp"
#include "platform/system.hpp"

namespace gw::host {
namespace {

/// The driver's other attributes, nearly all of which ask for a feature that the host device lacks.
int32_t unnamed_attribute(int32_t attribute) {
  constexpr int32_t last = 141;
  if (attribute < 1 || attribute > last)
    refuse("attribute {} is not one that the host device answers", attribute);
  switch (attribute) {
    case 78:             // Stream priorities.
    case 86:             // Atomics on host memory.
    case 91:             // Kernels use registered memory's host address.
    case 99:             // Registering host memory.
    case 115:            // Memory pools.
    case 122:            // Waits for 64-bit values.
    case 123: return 1;  // Waits for a clear bit.
    case 87: return 2;   // The speed of floats over that of doubles.
    case 111: return reserved_shared_bytes;
    case 131:
    case 134: return -1;  // NUMA nodes.
    default: return 0;
  }
}

}  // namespace

int32_t attribute(gw_attribute attribute) {
  switch (attribute) {
    case GW_ATTRIBUTE_COMPUTE_MAJOR: return emulator::architecture / 10;
    case GW_ATTRIBUTE_COMPUTE_MINOR: return emulator::architecture % 10;
    case GW_ATTRIBUTE_MULTIPROCESSORS: return static_cast<int32_t>(usable_cpus());
    case GW_ATTRIBUTE_KERNEL_TIMEOUT:
    case GW_ATTRIBUTE_INTEGRATED:
    case GW_ATTRIBUTE_ECC_ENABLED:
    case GW_ATTRIBUTE_PCI_BUS:
    case GW_ATTRIBUTE_PCI_DEVICE:
    case GW_ATTRIBUTE_PCI_DOMAIN:
    case GW_ATTRIBUTE_L2_CACHE_SIZE: return 0;
    case GW_ATTRIBUTE_CAN_MAP_HOST_MEMORY:
    case GW_ATTRIBUTE_CONCURRENT_KERNELS:
    case GW_ATTRIBUTE_UNIFIED_ADDRESSING: return 1;
    case GW_ATTRIBUTE_ASYNC_ENGINES: return 3;
    case GW_ATTRIBUTE_WARP_SIZE:
    case GW_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT:
    case GW_ATTRIBUTE_BLOCKS_PER_MULTIPROCESSOR: return 32;
    case GW_ATTRIBUTE_MAX_BLOCK_Z:
    case GW_ATTRIBUTE_MEMORY_BUS_WIDTH: return 64;
    case GW_ATTRIBUTE_TEXTURE_ALIGNMENT:
    case GW_ATTRIBUTE_SURFACE_ALIGNMENT: return 512;
    case GW_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
    case GW_ATTRIBUTE_MAX_BLOCK_X:
    case GW_ATTRIBUTE_MAX_BLOCK_Y: return 1024;
    case GW_ATTRIBUTE_TEXTURE_CUBEMAP_LAYERED_LAYERS:
    case GW_ATTRIBUTE_SURFACE_CUBEMAP_LAYERED_LAYERS: return 2046;
    case GW_ATTRIBUTE_THREADS_PER_MULTIPROCESSOR:
    case GW_ATTRIBUTE_TEXTURE_1D_LAYERED_LAYERS:
    case GW_ATTRIBUTE_TEXTURE_2D_LAYERED_LAYERS:
    case GW_ATTRIBUTE_SURFACE_1D_LAYERED_LAYERS:
    case GW_ATTRIBUTE_SURFACE_2D_LAYERED_LAYERS: return 2048;
    case GW_ATTRIBUTE_TEXTURE_3D_WIDTH_ALTERNATE:
    case GW_ATTRIBUTE_TEXTURE_3D_HEIGHT_ALTERNATE: return 8192;
    case GW_ATTRIBUTE_TEXTURE_3D_WIDTH:
    case GW_ATTRIBUTE_TEXTURE_3D_HEIGHT:
    case GW_ATTRIBUTE_TEXTURE_3D_DEPTH:
    case GW_ATTRIBUTE_SURFACE_3D_WIDTH:
    case GW_ATTRIBUTE_SURFACE_3D_HEIGHT:
    case GW_ATTRIBUTE_SURFACE_3D_DEPTH: return 16384;
    case GW_ATTRIBUTE_TEXTURE_3D_DEPTH_ALTERNATE:
    case GW_ATTRIBUTE_TEXTURE_1D_LAYERED_WIDTH:
    case GW_ATTRIBUTE_TEXTURE_2D_LAYERED_WIDTH:
    case GW_ATTRIBUTE_TEXTURE_2D_LAYERED_HEIGHT:
    case GW_ATTRIBUTE_TEXTURE_GATHER_WIDTH:
    case GW_ATTRIBUTE_TEXTURE_GATHER_HEIGHT:
    case GW_ATTRIBUTE_TEXTURE_CUBEMAP_WIDTH:
    case GW_ATTRIBUTE_TEXTURE_CUBEMAP_LAYERED_WIDTH:
    case GW_ATTRIBUTE_TEXTURE_1D_MIPMAP_WIDTH:
    case GW_ATTRIBUTE_TEXTURE_2D_MIPMAP_WIDTH:
    case GW_ATTRIBUTE_TEXTURE_2D_MIPMAP_HEIGHT:
    case GW_ATTRIBUTE_SURFACE_1D_WIDTH:
    case GW_ATTRIBUTE_SURFACE_1D_LAYERED_WIDTH:
    case GW_ATTRIBUTE_SURFACE_2D_LAYERED_WIDTH:
    case GW_ATTRIBUTE_SURFACE_2D_LAYERED_HEIGHT:
    case GW_ATTRIBUTE_SURFACE_CUBEMAP_WIDTH:
    case GW_ATTRIBUTE_SURFACE_CUBEMAP_LAYERED_WIDTH: return 32768;
    case GW_ATTRIBUTE_SHARED_MEMORY_PER_BLOCK: return 49152;
    case GW_ATTRIBUTE_TEXTURE_2D_LINEAR_HEIGHT: return 65000;
    case GW_ATTRIBUTE_MAX_GRID_Y:
    case GW_ATTRIBUTE_MAX_GRID_Z: return 65535;
    case GW_ATTRIBUTE_CONSTANT_MEMORY:
    case GW_ATTRIBUTE_REGISTERS_PER_BLOCK:
    case GW_ATTRIBUTE_REGISTERS_PER_MULTIPROCESSOR:
    case GW_ATTRIBUTE_TEXTURE_2D_HEIGHT:
    case GW_ATTRIBUTE_SURFACE_2D_HEIGHT: return 65536;
    case GW_ATTRIBUTE_TEXTURE_1D_WIDTH:
    case GW_ATTRIBUTE_TEXTURE_2D_WIDTH:
    case GW_ATTRIBUTE_TEXTURE_2D_LINEAR_WIDTH:
    case GW_ATTRIBUTE_SURFACE_2D_WIDTH: return 131072;
    case GW_ATTRIBUTE_SHARED_MEMORY_PER_BLOCK_OPT_IN: return 232448;
    case GW_ATTRIBUTE_SHARED_MEMORY_PER_MULTIPROCESSOR: return 233472;
    case GW_ATTRIBUTE_CLOCK_KHZ:
    case GW_ATTRIBUTE_MEMORY_CLOCK_KHZ: return 1'000'000;
    case GW_ATTRIBUTE_TEXTURE_2D_LINEAR_PITCH: return 2'097'120;
    case GW_ATTRIBUTE_TEXTURE_1D_LINEAR_WIDTH: return 1 << 28;
    case GW_ATTRIBUTE_MAX_GRID_X:
    case GW_ATTRIBUTE_MAX_PITCH: return INT32_MAX;
  }
  return unnamed_attribute(attribute);
}

}  // namespace gw::host
