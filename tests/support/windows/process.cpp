#include "support/process.hpp"

#include <windows.h>
// This needs windows.h first.
#include <tlhelp32.h>

#include <catch2/catch_test_macros.hpp>
#include <span>

#include "../../../core/platform/subprocess.hpp"

namespace support {

namespace fs = std::filesystem;

Outcome run_process(std::vector<std::string> command, const std::vector<std::string>& environment) {
  std::vector<std::pair<fs::path, std::wstring>> saved;
  for (const std::string& change : environment) {
    const size_t end = change.find('=');
    const fs::path name = change.substr(0, end);
    const wchar_t* old = _wgetenv(name.c_str());
    saved.emplace(saved.begin(), name, old ? old : L"");
    // An empty value unsets.
    _wputenv_s(name.c_str(), fs::path(end == change.npos ? "" : change.substr(end + 1)).c_str());
  }
  const gw::SubprocessResult result = gw::run_subprocess(command);
  for (const auto& [name, value] : saved) _wputenv_s(name.c_str(), value.c_str());
  return {result.status, result.output};
}

std::vector<std::string> this_program() {
  std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), UNICODE_STRING_MAX_CHARS));
  return {fs::path(path).string()};
}

uint64_t heap_bytes() {
  HANDLE heap = GetProcessHeap();
  uint64_t bytes = 0;
  HeapLock(heap);
  for (PROCESS_HEAP_ENTRY entry{}; HeapWalk(heap, &entry);) {
    if (entry.wFlags & PROCESS_HEAP_ENTRY_BUSY) bytes += entry.cbData;
  }
  HeapUnlock(heap);
  return bytes;
}

int64_t thread_count() {
  HANDLE threads = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
  THREADENTRY32 thread{.dwSize = sizeof thread};
  int64_t count = 0;
  for (BOOL more = Thread32First(threads, &thread); more; more = Thread32Next(threads, &thread))
    count += thread.th32OwnerProcessID == GetCurrentProcessId();
  CloseHandle(threads);
  return count;
}

std::set<std::string> exported_functions() {
  const auto* image = reinterpret_cast<const char*>(GetModuleHandleW(L"gangway_native.dll"));
  const auto* header = reinterpret_cast<const IMAGE_NT_HEADERS*>(
      image + reinterpret_cast<const IMAGE_DOS_HEADER*>(image)->e_lfanew);
  const auto* exports = reinterpret_cast<const IMAGE_EXPORT_DIRECTORY*>(
      image + header->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_EXPORT].VirtualAddress);
  std::set<std::string> names;
  for (const DWORD name :
       std::span(reinterpret_cast<const DWORD*>(image + exports->AddressOfNames), exports->NumberOfNames))
    names.emplace(image + name);
  REQUIRE(names.contains("gw_copy"));
  return names;
}

}  // namespace support
