#include "services/trace.hpp"

#ifdef GW_WITH_NVTX
#include <nvtx3/nvToolsExt.h>

#include <string>

namespace gw {
namespace {

// Null unless a profiler has attached.
nvtxDomainHandle_t domain() {
  static const nvtxDomainHandle_t handle = nvtxDomainCreateA("Gangway");
  return handle;
}

}  // namespace

bool Trace::profiled() { return domain() != nullptr; }

void Trace::begin(const char* action, std::string_view label) {
  std::string text = action;
  if (!label.empty()) text.append(" ").append(label);
  nvtxEventAttributes_t attributes{.version = NVTX_VERSION, .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE};
  attributes.messageType = NVTX_MESSAGE_TYPE_ASCII;
  attributes.message.ascii = text.c_str();
  nvtxDomainRangePushEx(domain(), &attributes);
}

void Trace::end() { nvtxDomainRangePop(domain()); }

}  // namespace gw
#else
bool gw::Trace::profiled() { return false; }
void gw::Trace::begin(const char*, std::string_view) {}
void gw::Trace::end() {}
#endif
