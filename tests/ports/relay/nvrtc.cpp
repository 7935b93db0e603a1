// NVRTC's DLL, with the entries that Gangway calls.
#include "relay.hpp"

namespace {

/// Linux's NVRTC can overflow a Windows thread's stack, so it gets a thread of its own.
template <class Call>
void on_large_stack(Call call) {
  const auto start = [](void* data) -> DWORD {
    (*static_cast<Call*>(data))();
    return 0;
  };
  HANDLE thread = CreateThread(nullptr, 32 << 20, start, &call, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
}

}  // namespace

#define FORWARD(name)                                                  \
  EXPORT int64_t nvrtc##name(PARAMETERS) {                             \
    int64_t result = -1;                                               \
    on_large_stack([&] { result = entry("nvrtc" #name)(ARGUMENTS); }); \
    return result;                                                     \
  }

FORWARD(Version)
FORWARD(GetErrorString)
FORWARD(GetNumSupportedArchs)
FORWARD(GetSupportedArchs)
FORWARD(CreateProgram)
FORWARD(DestroyProgram)
FORWARD(AddNameExpression)
FORWARD(CompileProgram)
FORWARD(GetLoweredName)
FORWARD(GetProgramLogSize)
FORWARD(GetProgramLog)
FORWARD(GetPTXSize)
FORWARD(GetPTX)
FORWARD(GetCUBINSize)
FORWARD(GetCUBIN)
