// The context, errors, streams and events of a GPU.
#include "cuda/cuda_device.hpp"

#include "support/arithmetic.hpp"

namespace gw::cuda {
namespace {

Device::Identity identify(const Driver& driver, int32_t ordinal) {
  CUdevice device = 0;
  std::array<char, 256> name{};
  size_t memory = 0;
  driver.require(driver.DeviceGet, &device, ordinal);
  driver.require(driver.DeviceGetName, name.data(), static_cast<int>(name.size() - 1), device);
  driver.require(driver.DeviceTotalMem, &memory, device);
  return {GW_DEVICE_CUDA, ordinal, name.data(), memory, driver.version};
}

Device::Traits traits_of(const Driver& driver, int32_t ordinal) {
  CUdevice device = 0;
  int same_address = 0;
  driver.require(driver.DeviceGet, &device, ordinal);
  driver.require(driver.DeviceGetAttribute, &same_address,
                 CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM, device);
  return {.knows_foreign_memory = true, .remaps_locked_memory = same_address == 0};
}

/// The results after which a context stays unusable. Numbers, since older headers lack some names.
bool is_fatal(CUresult result) {
  constexpr std::array fatal{214, 226, 700, 702, 709, 710, 714, 715, 716, 717, 718, 719, 721, 810, 911};
  return std::ranges::count(fatal, static_cast<int>(result)) > 0;
}

}  // namespace

CudaDevice::CudaDevice(const Driver& driver, int32_t ordinal)
    : Device(identify(driver, ordinal), traits_of(driver, ordinal)), driver_(driver) {
  driver.require(driver.DeviceGet, &device_, ordinal);
}

Device::ThreadState CudaDevice::enter() {
  CUcontext wanted = primary();
  CUcontext current = nullptr;
  driver_.require(driver_.CtxGetCurrent, &current);
  if (current != wanted) check(driver_.CtxPushCurrent(wanted), driver_.CtxPushCurrent.name);
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
  driver_.ThreadExchangeStreamCaptureMode(&mode);
  return {current != wanted, mode};
}

void CudaDevice::leave(ThreadState before) noexcept {
  auto mode = static_cast<CUstreamCaptureMode>(before.capture_mode);
  driver_.ThreadExchangeStreamCaptureMode(&mode);
  CUcontext popped = nullptr;
  if (before.pushed) driver_.CtxPopCurrent(&popped);
}

CUcontext CudaDevice::primary() {
  if (CUcontext known = context_.load(std::memory_order_acquire)) return known;
  const std::lock_guard lock(retaining_);
  CUcontext retained = context_;
  if (retained) return retained;
  driver_.require(driver_.DevicePrimaryCtxRetain, &retained, device_);
  copy_kernels_.load(retained);
  return context_ = retained;
}

void CudaDevice::check(CUresult result, const char* call) {
  if (result == CUDA_SUCCESS) return;
  if (is_fatal(result)) lose(static_cast<CudaResult>(result), driver_.describe(result, call).c_str());
  check_alive();
  driver_.raise(result, call);
}

bool CudaDevice::is_done(CUresult result, const char* call) {
  if (result != CUDA_ERROR_NOT_READY) check(result, call);
  return result == CUDA_SUCCESS;
}

int32_t CudaDevice::attribute(gw_attribute attribute) {
  int value = 0;
  const CUresult result =
      driver_.DeviceGetAttribute(&value, static_cast<CUdevice_attribute>(attribute), device_);
  if (result == CUDA_ERROR_INVALID_VALUE)
    refuse("attribute {} is not one that the driver answers", int32_t{attribute});
  check(result, driver_.DeviceGetAttribute.name);
  return value;
}

bool CudaDevice::started() {
  if (context_) return true;
  unsigned flags = 0;
  int active = 0;
  driver_.require(driver_.DevicePrimaryCtxGetState, device_, &flags, &active);
  return active != 0;
}

Raw CudaDevice::context() { return address_of(primary()); }
void CudaDevice::set_current() { driver_.require(driver_.CtxSetCurrent, primary()); }
void CudaDevice::push_current() { driver_.require(driver_.CtxPushCurrent, primary()); }

void CudaDevice::pop_current() {
  // Another library may have replaced or popped it meanwhile; what it left is not ours to take.
  CUcontext current = nullptr;
  driver_.require(driver_.CtxGetCurrent, &current);
  if (current == primary()) driver_.require(driver_.CtxPopCurrent, &current);
}

void CudaDevice::wait() { call(driver_.CtxSynchronize); }

void CudaDevice::check_foreign(gw_kind kind, Raw raw) {
  if (kind != GW_KIND_STREAM) return;
  CUcontext owner = nullptr;
  call(driver_.StreamGetCtx, as<CUstream>(raw), &owner);
  if (owner == primary()) return;
  fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_context,
       "raw stream {:#x} is not of device {}'s primary context, the only one that Gangway uses", raw,
       identity.ordinal);
}

void CudaDevice::destroy(gw_kind kind, Raw raw) noexcept {
  switch (kind) {
    case GW_KIND_ARRAY: return destroy_array(raw);
    case GW_KIND_MIPMAP: return call_quietly(driver_.MipmappedArrayDestroy, as<CUmipmappedArray>(raw));
    case GW_KIND_SURFACE: return call_quietly(driver_.SurfObjectDestroy, CUsurfObject{raw});
    case GW_KIND_TEXTURE: return call_quietly(driver_.TexObjectDestroy, CUtexObject{raw});
    case GW_KIND_STREAM: return call_quietly(driver_.StreamDestroy, as<CUstream>(raw));
    case GW_KIND_EVENT: return call_quietly(driver_.EventDestroy, as<CUevent>(raw));
    case GW_KIND_MODULE: return call_quietly(driver_.ModuleUnload, as<CUmodule>(raw));
    default: std::terminate();  // No other kind has a raw value.
  }
}

Raw CudaDevice::create_stream(const StreamTraits& traits) {
  CUstream stream = nullptr;
  call(driver_.StreamCreateWithPriority, &stream, traits.flags, traits.priority);
  return address_of(stream);
}

StreamTraits CudaDevice::describe_stream(Raw stream) {
  StreamTraits traits;
  call(driver_.StreamGetFlags, as<CUstream>(stream), &traits.flags);
  call(driver_.StreamGetPriority, as<CUstream>(stream), &traits.priority);
  unsigned long long id = 0;
  call(driver_.StreamGetId, as<CUstream>(stream), &id);
  traits.id = id + 1;
  return traits;
}

Capture CudaDevice::capture_of(Raw stream) {
  CUstreamCaptureStatus status{};
  const CUresult result = try_call(driver_.StreamIsCapturing, as<CUstream>(stream), &status);
  if (result == CUDA_ERROR_STREAM_CAPTURE_IMPLICIT) return Capture::blocked;
  check(result, driver_.StreamIsCapturing.name);
  return status == CU_STREAM_CAPTURE_STATUS_NONE ? Capture::none : Capture::active;
}

void CudaDevice::wait_stream(Raw stream) { call(driver_.StreamSynchronize, as<CUstream>(stream)); }

bool CudaDevice::query_stream(Raw stream) {
  return is_done(try_call(driver_.StreamQuery, as<CUstream>(stream)), driver_.StreamQuery.name);
}

void CudaDevice::follow(Raw stream, Raw event) {
  call(driver_.StreamWaitEvent, as<CUstream>(stream), as<CUevent>(event), 0U);
}

void CudaDevice::wait_value(Raw stream, const Awaited& word) {
  const auto flags = static_cast<unsigned>(word.comparison);
  if (word.size == sizeof(uint64_t))
    return call(driver_.StreamWaitValue64, as<CUstream>(stream), word.address, word.value, flags);
  call(driver_.StreamWaitValue32, as<CUstream>(stream), word.address, static_cast<uint32_t>(word.value),
       flags);
}

void CudaDevice::call_back(Raw stream, DoneCallback callback) {
  using Call = std::pair<CudaDevice*, DoneCallback>;
  const CUstreamCallback run = [](CUstream, CUresult result, void* data) {
    const std::unique_ptr<Call> own(static_cast<Call*>(data));
    std::exception_ptr failure;
    try {
      own->first->check(result, "the stream's work");
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    own->second(failure);
  };
  auto* data = new Call(this, std::move(callback));
  const OnFailure take_back([&] { delete data; });
  call(driver_.StreamAddCallback, as<CUstream>(stream), run, static_cast<void*>(data), 0U);
}

Raw CudaDevice::create_event(uint32_t flags) {
  CUevent event = nullptr;
  call(driver_.EventCreate, &event, flags);
  return address_of(event);
}

void CudaDevice::record(Raw event, Raw stream) {
  call(driver_.EventRecord, as<CUevent>(event), as<CUstream>(stream));
}

void CudaDevice::record_all(Raw event) {
  if (driver_.CtxRecordEvent) return call(driver_.CtxRecordEvent, primary(), as<CUevent>(event));
  // Before 12.5 the only fence is a wait, as cuMemFree's is. The event then has nothing to wait for.
  wait();
}

void CudaDevice::wait_event(Raw event) { call(driver_.EventSynchronize, as<CUevent>(event)); }

bool CudaDevice::query_event(Raw event) {
  return is_done(try_call(driver_.EventQuery, as<CUevent>(event)), driver_.EventQuery.name);
}

float CudaDevice::elapsed(Raw start, Raw end) {
  float milliseconds = 0;
  call(driver_.EventElapsedTime, &milliseconds, as<CUevent>(start), as<CUevent>(end));
  return milliseconds;
}

}  // namespace gw::cuda
