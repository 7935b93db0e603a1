// OpenGL objects whose memory a GPU shares.
#include "cuda/cuda_device.hpp"
#include "support/arithmetic.hpp"

namespace gw::cuda {
namespace {

/// The driver says in several ways that an OpenGL context is another vendor's, or otherwise out of reach.
bool means_foreign_context(CUresult result) {
  constexpr std::array refusals{
      CUDA_ERROR_INVALID_GRAPHICS_CONTEXT, CUDA_ERROR_OPERATING_SYSTEM, CUDA_ERROR_NO_DEVICE,
      CUDA_ERROR_INVALID_DEVICE,           CUDA_ERROR_NOT_SUPPORTED,    CUDA_ERROR_UNKNOWN};
  return std::ranges::count(refusals, result) > 0;
}

}  // namespace

class CudaDevice::GlRegistration final : public SharedGl {
 public:
  explicit GlRegistration(CudaDevice& device) : device_(device) {}

  CUresult start(const GlName& object, uint32_t flags) {
    return object.is_buffer()
               ? device_.try_call(driver_.GraphicsGLRegisterBuffer, &resource_, object.name, flags)
               : device_.try_call(driver_.GraphicsGLRegisterImage, &resource_, object.name, object.target,
                                  flags);
  }

  Raw raw() const override { return address_of(resource_); }
  void set_map_flags(uint32_t flags) override {
    device_.call(driver_.GraphicsResourceSetMapFlags, resource_, flags);
  }

  void map(Raw stream) override {
    device_.call(driver_.GraphicsMapResources, 1U, &resource_, as<CUstream>(stream));
    mapped_ = true;
  }

  void unmap(Raw stream) override {
    device_.call(driver_.GraphicsUnmapResources, 1U, &resource_, as<CUstream>(stream));
    mapped_ = false;
  }

  void unregister() override {
    if (mapped_) unmap(default_stream);
    device_.call(driver_.GraphicsUnregisterResource, resource_);
  }

  Range memory() override {
    CUdeviceptr address = 0;
    size_t length = 0;
    device_.call(driver_.GraphicsResourceGetMappedPointer, &address, &length, resource_);
    return {address, length};
  }

  Raw array(uint32_t layer, uint32_t level) override {
    CUarray found = nullptr;
    const CUresult result =
        device_.try_call(driver_.GraphicsSubResourceGetMappedArray, &found, resource_, layer, level);
    if (result == CUDA_ERROR_INVALID_VALUE) refuse("the texture has no layer {} and level {}", layer, level);
    device_.check(result, driver_.GraphicsSubResourceGetMappedArray.name);
    return address_of(found);
  }

  Raw mipmap() override {
    CUmipmappedArray found = nullptr;
    device_.call(driver_.GraphicsResourceGetMappedMipmappedArray, &found, resource_);
    return address_of(found);
  }

 private:
  CudaDevice& device_;
  const Driver& driver_ = device_.driver_;
  CUgraphicsResource resource_ = nullptr;
  bool mapped_ = false;
};

std::unique_ptr<SharedGl> CudaDevice::share_gl(const GlName& object, uint32_t flags) {
  if (!driver_.GraphicsGLRegisterBuffer || !driver_.GraphicsGLRegisterImage) return nullptr;
  auto registration = std::make_unique<GlRegistration>(*this);
  const CUresult result = registration->start(object, flags);
  if (means_foreign_context(result)) return nullptr;
  check(result,
        object.is_buffer() ? driver_.GraphicsGLRegisterBuffer.name : driver_.GraphicsGLRegisterImage.name);
  return registration;
}

}  // namespace gw::cuda
