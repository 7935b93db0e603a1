#include "platform/data_file.hpp"

#include <algorithm>
#include <utility>

#include "platform/windows/win32.hpp"
#include "support/error.hpp"

namespace gw {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_bytes_at_once = 16 << 20;

[[noreturn]] void fail_io(std::string_view verb, std::string_view path, DWORD error = GetLastError()) {
  fail(GW_ERROR_IO, "cannot {} '{}': {}", verb, path, win32::message(error));
}

[[noreturn]] void fail_irregular(std::string_view verb, std::string_view path) {
  fail(GW_ERROR_IO, "cannot {} '{}': it is not a regular file", verb, path);
}

/// The form of a path that may be longer than 260 characters.
fs::path unlimited(std::string_view verb, const std::string& path) {
  if (path.empty()) fail_io(verb, path, ERROR_FILE_NOT_FOUND);
  std::wstring full;
  try {
    full = fs::absolute(path).native();
  } catch (const fs::filesystem_error&) {
    fail_io(verb, path, ERROR_INVALID_NAME);
  }
  if (full.starts_with(LR"(\\.\)")) fail_irregular(verb, path);  // Such as NUL, CON or a pipe.
  if (full.starts_with(LR"(\\?\)")) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

HANDLE open_existing(const fs::path& path, DWORD access) {
  // The last flag lets a folder be opened, and so be told from a file that is forbidden.
  return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                     OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

uint64_t size_of_regular(HANDLE file, std::string_view verb, std::string_view path) {
  BY_HANDLE_FILE_INFORMATION status{};
  if (GetFileType(file) != FILE_TYPE_DISK) fail_irregular(verb, path);
  if (!GetFileInformationByHandle(file, &status)) fail_io(verb, path);
  if (status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) fail_irregular(verb, path);
  return uint64_t{status.nFileSizeHigh} << 32 | status.nFileSizeLow;
}

HANDLE handle_of(intptr_t descriptor) { return reinterpret_cast<HANDLE>(descriptor); }

void close_file(intptr_t& descriptor) { win32::CloseValid{}(handle_of(std::exchange(descriptor, -1))); }

}  // namespace

DataFile::~DataFile() { close_file(descriptor_); }

InputFile::InputFile(std::string path) : DataFile(std::move(path)) {
  const fs::path full = unlimited("read", path_);
  descriptor_ = reinterpret_cast<intptr_t>(open_existing(full, GENERIC_READ));
  if (descriptor_ == -1) fail_io("read", path_);
  size_ = size_of_regular(handle_of(descriptor_), "read", path_);
}

void InputFile::read(uint64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    OVERLAPPED position{};
    position.Offset = static_cast<DWORD>(offset);
    position.OffsetHigh = static_cast<DWORD>(offset >> 32);
    DWORD done = 0;
    const auto count = static_cast<DWORD>(std::min(bytes.size(), most_bytes_at_once));
    if (!ReadFile(handle_of(descriptor_), bytes.data(), count, &done, &position) &&
        GetLastError() != ERROR_HANDLE_EOF)
      fail_io("read", path_);
    if (done == 0) fail(GW_ERROR_IO, "cannot read '{}': it shrank while it was open", path_);
    bytes = bytes.subspan(done);
    offset += done;
  }
}

ReplacementFile::ReplacementFile(std::string path) : DataFile(std::move(path)) {
  target_ = unlimited("write", path_);
  if (const win32::Handle old(open_existing(target_, GENERIC_WRITE)); old.get() != INVALID_HANDLE_VALUE) {
    size_of_regular(old.get(), "write", path_);
    // Through a symbolic link, it is the file that is replaced and the link that stays.
    std::wstring real(UNICODE_STRING_MAX_CHARS, L'\0');
    real.resize(GetFinalPathNameByHandleW(old.get(), real.data(), UNICODE_STRING_MAX_CHARS, 0));
    if (!real.empty()) target_ = real;
  } else if (GetLastError() != ERROR_FILE_NOT_FOUND) {
    fail_io("write", path_);
  }
  draft_ = target_.parent_path() / std::format(".gangway-{}.tmp", win32::random_name());
  descriptor_ = reinterpret_cast<intptr_t>(
      CreateFileW(draft_.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
  if (descriptor_ == -1) fail_io("write", path_);
}

// An open file can be neither deleted nor moved.
ReplacementFile::~ReplacementFile() {
  close_file(descriptor_);
  if (!draft_.empty()) DeleteFileW(draft_.c_str());
}

void ReplacementFile::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    DWORD done = 0;
    const auto count = static_cast<DWORD>(std::min(bytes.size(), most_bytes_at_once));
    if (!WriteFile(handle_of(descriptor_), bytes.data(), count, &done, nullptr)) fail_io("write", path_);
    bytes = bytes.subspan(done);
  }
}

void ReplacementFile::commit() {
  if (!FlushFileBuffers(handle_of(descriptor_))) fail_io("write", path_);
  close_file(descriptor_);
  if (!MoveFileExW(draft_.c_str(), target_.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
    fail_io("write", path_);
  draft_.clear();
}

}  // namespace gw
