// Access and copies between GPUs.
#include "cuda/cuda_device.hpp"

namespace gw::cuda {

bool CudaDevice::can_access(Device& peer) {
  int possible = 0;
  driver_.require(driver_.DeviceCanAccessPeer, &possible, device_, static_cast<CudaDevice&>(peer).device_);
  return possible != 0;
}

void CudaDevice::set_access(Device& peer, bool enabled) {
  auto* other = as<CUcontext>(peer.context());
  const CUresult result = enabled ? try_call(driver_.CtxEnablePeerAccess, other, 0U)
                                  : try_call(driver_.CtxDisablePeerAccess, other);
  // Other libraries share the primary context, and may have made the same change.
  if (result == CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED || result == CUDA_ERROR_PEER_ACCESS_NOT_ENABLED)
    return;
  check(result, enabled ? driver_.CtxEnablePeerAccess.name : driver_.CtxDisablePeerAccess.name);
}

void CudaDevice::copy_between(Device& target, const Place& to, Device& source, const Place& from,
                              const Extent& extent, Raw raw_stream) {
  auto* stream = as<CUstream>(raw_stream);
  auto* to_context = as<CUcontext>(target.context());
  auto* from_context = as<CUcontext>(source.context());
  const auto type_of = [](const Place& place) {
    return place.kind == Place::array ? CU_MEMORYTYPE_ARRAY : CU_MEMORYTYPE_DEVICE;
  };
  const auto copy_box = [&](const DriverCopy& part) {
    const CUDA_MEMCPY3D_PEER box{.srcXInBytes = part.from.origin.x,
                                 .srcY = part.from.origin.y,
                                 .srcZ = part.from.origin.z,
                                 .srcMemoryType = type_of(part.from),
                                 .srcDevice = part.from.address,
                                 .srcArray = as<CUarray>(part.from.address),
                                 .srcContext = from_context,
                                 .srcPitch = part.from.pitch,
                                 .srcHeight = part.from.rows,
                                 .dstXInBytes = part.to.origin.x,
                                 .dstY = part.to.origin.y,
                                 .dstZ = part.to.origin.z,
                                 .dstMemoryType = type_of(part.to),
                                 .dstDevice = part.to.address,
                                 .dstArray = as<CUarray>(part.to.address),
                                 .dstContext = to_context,
                                 .dstPitch = part.to.pitch,
                                 .dstHeight = part.to.rows,
                                 .WidthInBytes = part.extent.width,
                                 .Height = part.extent.height,
                                 .Depth = part.extent.depth};
    call(driver_.Memcpy3DPeerAsync, &box, stream);
  };
  if (to.kind == Place::array || from.kind == Place::array) {
    std::ranges::for_each(plan_array_copy(to, from, extent), copy_box);
  } else if (extent.bytes() != extent.width) {
    copy_box({to, from, extent});
  } else {
    call(driver_.MemcpyPeerAsync, to.address, to_context, from.address, from_context, extent.width, stream);
  }
}

}  // namespace gw::cuda
