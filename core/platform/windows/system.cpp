#include "platform/system.hpp"

#include <algorithm>
#include <bit>

#include "platform/windows/win32.hpp"
#include "support/scope.hpp"

namespace gw {
namespace {

unsigned count_cpus() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  // The masks are 0 for a process that spans several groups of 64.
  return allowed != 0 ? std::popcount(allowed) : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

uint64_t count_memory() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  uint64_t bytes = status.ullTotalPhys;
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
  QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof job, nullptr);
  const DWORD limits = job.BasicLimitInformation.LimitFlags;
  if (limits & JOB_OBJECT_LIMIT_JOB_MEMORY) bytes = std::min(bytes, job.JobMemoryLimit);
  if (limits & JOB_OBJECT_LIMIT_PROCESS_MEMORY) bytes = std::min(bytes, job.ProcessMemoryLimit);
  return bytes;
}

const auto shutdown_in_progress = win32::system_function<BOOLEAN()>(L"ntdll.dll", "RtlDllShutdownInProgress");

}  // namespace

const char path_list_separator = ';';

unsigned usable_cpus() {
  static const unsigned cpus = count_cpus();
  return cpus;
}

uint64_t usable_memory() {
  static const uint64_t bytes = count_memory();
  return bytes;
}

std::optional<std::string> environment(const char* name) {
  std::wstring value(UNICODE_STRING_MAX_CHARS, L'\0');
  const DWORD length =
      GetEnvironmentVariableW(win32::wide(name).c_str(), value.data(), UNICODE_STRING_MAX_CHARS);
  if (length == 0) return std::nullopt;
  return win32::narrow(std::wstring_view(value).substr(0, length));
}

void on_fork_in_child(void (*)()) {}

bool exit_has_ended_threads() noexcept { return shutdown_in_progress && shutdown_in_progress(); }

void become_background_thread(const char* name) {
  const auto describe =
      win32::system_function<HRESULT(HANDLE, PCWSTR)>(L"kernel32.dll", "SetThreadDescription");
  if (describe) attempt([&] { describe(GetCurrentThread(), win32::wide(name).c_str()); });
}

}  // namespace gw
