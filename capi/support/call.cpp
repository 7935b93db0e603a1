#include "call.hpp"

#include <cstdlib>
#include <cstring>
#include <utility>

namespace gw::capi {
namespace {

/// Has no destructor, since a thread may still call Gangway after its thread_local objects are destroyed.
struct LastFailure {
  char* message;
  bool happened;
  CudaResult result;
};

thread_local LastFailure last_failure{};

struct MessageOwner {
  ~MessageOwner() { std::free(std::exchange(last_failure.message, nullptr)); }
};

gw_status report(gw_status status, const char* message, CudaResult result) noexcept {
  thread_local const MessageOwner owner;
  std::free(last_failure.message);
  last_failure = {strdup(message), true, result};
  return status;
}

}  // namespace

gw_status report_current_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return report(error.status(), error.what(), error.result());
  } catch (const std::bad_alloc&) {
    return report(GW_ERROR_OUT_OF_MEMORY, "out of host memory", CudaResult::none);
  } catch (const std::exception& error) {
    return report(GW_ERROR_INTERNAL, error.what(), CudaResult::none);
  } catch (...) {
    return report(GW_ERROR_INTERNAL, "a callback threw an exception", CudaResult::none);
  }
}

void fail_orphaned() {
  if (!forked)
    fail(GW_ERROR_NO_DEVICE, CudaResult::not_initialized, "the process is exiting, and its threads are gone");
  fail(GW_ERROR_NO_DEVICE, CudaResult::not_initialized,
       "this process was forked after Gangway opened its devices, so it cannot use them; exec first");
}

ByteOutput::ByteOutput(void* bytes, uint64_t capacity, uint64_t* length)
    : bytes_(capacity > 0 ? not_null(bytes, "bytes") : bytes),
      capacity_(capacity),
      length_(not_null(length, "length")) {}

void ByteOutput::write(std::string_view content) const {
  if (bytes_ && capacity_ < content.size()) {
    fail(GW_ERROR_OUT_OF_RANGE, "capacity is {}, but there are {} bytes", capacity_, content.size());
  }
  if (bytes_) content.copy(static_cast<char*>(bytes_), content.size());
  *length_ = content.size();
}

}  // namespace gw::capi

using gw::capi::last_failure;

const char* gw_error_get_message(void) {
  return last_failure.message    ? last_failure.message
         : last_failure.happened ? "no memory for the message"
                                 : "";
}

int32_t gw_error_get_cuda_result(void) { return static_cast<int32_t>(last_failure.result); }
