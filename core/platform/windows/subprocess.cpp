#include "platform/subprocess.hpp"

#include <array>
#include <future>
#include <ranges>

#include "platform/system.hpp"
#include "platform/windows/win32.hpp"

namespace gw {
namespace {

namespace fs = std::filesystem;

void require_success(BOOL succeeded) {
  if (!succeeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

/// Left to itself, CreateProcess would try the working folder first, and would hand a batch file to the
/// shell.
fs::path find_program(const std::string& name) {
  fs::path program = name;
  if (lstrcmpiW(program.extension().c_str(), L".exe") != 0) program += ".exe";
  if (program.has_parent_path()) return program;
  const std::string search = environment("PATH").value_or("");
  for (const auto entry : std::views::split(search, path_list_separator)) {
    fs::path path = fs::path(std::string_view(entry.begin(), entry.end())) / program;
    std::error_code ignored;
    if (path.is_absolute() && fs::exists(path, ignored)) return path;
  }
  throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
}

/// The C library splits this back into the same words: backslashes are special only before a quote.
std::wstring command_line(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) {
    line += line.empty() ? "\"" : " \"";
    size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\') += '"';
  }
  return win32::wide(line);
}

/// This process's variables, each ended by a NUL, with another folder for temporary files if one is given.
std::wstring variables_with(const fs::path& temporary_folder) {
  std::wstring block;
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> own(GetEnvironmentStringsW(),
                                                                         FreeEnvironmentStringsW);
  for (const wchar_t* entry = own.get(); entry && *entry; entry += wcslen(entry) + 1) {
    const bool temporary = _wcsnicmp(entry, L"TMP=", 4) == 0 || _wcsnicmp(entry, L"TEMP=", 5) == 0;
    if (!temporary || temporary_folder.empty()) block.append(entry) += L'\0';
  }
  if (!temporary_folder.empty()) {
    for (const wchar_t* name : {L"TEMP=", L"TMP="})
      block.append(name).append(temporary_folder.native()) += L'\0';
  }
  return block;
}

win32::Handle spawn(const std::vector<std::string>& command, std::wstring variables, HANDLE output,
                    HANDLE job) {
  const fs::path program = find_program(command.front());
  std::wstring line = command_line(command);
  require_success(SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));

  // The child inherits this pipe alone. With another thread's, it would keep that one from ending.
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> storage(size);
  STARTUPINFOEXW startup{
      {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output, .hStdError = output},
      reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data())};
  require_success(InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size));
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> attributes(
      startup.lpAttributeList, DeleteProcThreadAttributeList);
  require_success(UpdateProcThreadAttribute(attributes.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &output,
                                            sizeof output, nullptr, nullptr));

  PROCESS_INFORMATION child{};
  constexpr DWORD flags =
      EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW | CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT;
  require_success(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, flags,
                                 variables.data(), nullptr, &startup.StartupInfo, &child));
  AssignProcessToJobObject(job, child.hProcess);
  ResumeThread(child.hThread);
  CloseHandle(child.hThread);
  return win32::Handle(child.hProcess);
}

}  // namespace

SubprocessResult run_subprocess(const std::vector<std::string>& command, const SubprocessLimits& limits) {
  const std::wstring variables = variables_with(limits.temporary_folder);
  const win32::Handle job(CreateJobObjectW(nullptr, nullptr));
  std::array<HANDLE, 2> ends{};
  require_success(job && CreatePipe(&ends[0], &ends[1], nullptr, 0));
  const win32::Handle input(ends[0]);
  const win32::Handle child = spawn(command, variables, win32::Handle(ends[1]).get(), job.get());

  // A read from such a pipe cannot time out, so another thread ends the job, and with it the pipe.
  auto timed_out = std::async(std::launch::async, [&] {
    const auto time = limits.time.count() > 0 ? std::chrono::milliseconds(limits.time).count() : INFINITE;
    if (WaitForSingleObject(child.get(), static_cast<DWORD>(std::min<int64_t>(time, INFINITE))) !=
        WAIT_TIMEOUT)
      return false;
    TerminateJobObject(job.get(), ERROR_TIMEOUT);
    return true;
  });
  SubprocessResult result;
  std::array<char, 4096> chunk{};
  for (DWORD count = 0; ReadFile(input.get(), chunk.data(), chunk.size(), &count, nullptr);)
    result.output.append(chunk.data(), std::min<size_t>(count, limits.output_bytes - result.output.size()));
  std::erase(result.output, '\r');
  result.timed_out = timed_out.get();
  DWORD status = 0;
  WaitForSingleObject(child.get(), INFINITE);
  GetExitCodeProcess(child.get(), &status);
  result.status = static_cast<int>(status);
  return result;
}

}  // namespace gw
