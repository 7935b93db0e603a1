#include "platform/data_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

#include "support/error.hpp"

namespace gw {
namespace {

[[noreturn]] void fail_io(std::string_view verb, std::string_view path, int error = errno) {
  fail(GW_ERROR_IO, "cannot {} '{}': {}", verb, path, std::generic_category().message(error));
}

void require_regular(const struct stat& status, std::string_view verb, std::string_view path) {
  if (!S_ISREG(status.st_mode)) fail(GW_ERROR_IO, "cannot {} '{}': it is not a regular file", verb, path);
}

int as_int(intptr_t descriptor) { return static_cast<int>(descriptor); }

}  // namespace

DataFile::~DataFile() {
  if (descriptor_ >= 0) ::close(as_int(descriptor_));
}

InputFile::InputFile(std::string path) : DataFile(std::move(path)) {
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  descriptor_ = ::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status{};
  if (descriptor_ < 0 || ::fstat(as_int(descriptor_), &status) != 0) fail_io("read", path_);
  require_regular(status, "read", path_);
  size_ = static_cast<uint64_t>(status.st_size);
}

void InputFile::read(uint64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t done = TEMP_FAILURE_RETRY(
        ::pread(as_int(descriptor_), bytes.data(), bytes.size(), static_cast<off_t>(offset)));
    if (done < 0) fail_io("read", path_);
    if (done == 0) fail(GW_ERROR_IO, "cannot read '{}': it shrank while it was open", path_);
    bytes = bytes.subspan(static_cast<size_t>(done));
    offset += static_cast<uint64_t>(done);
  }
}

ReplacementFile::ReplacementFile(std::string path) : DataFile(std::move(path)) {
  if (path_.empty()) fail_io("write", path_, ENOENT);
  // Through a symbolic link, it is the file that is replaced and the link that stays.
  std::error_code error;
  target_ = std::filesystem::weakly_canonical(path_, error);
  if (error) fail_io("write", path_, error.value());

  struct stat old{};
  const bool replacing = ::stat(target_.c_str(), &old) == 0;
  if (replacing) {
    require_regular(old, "write", path_);
    if (::access(target_.c_str(), W_OK) != 0) fail_io("write", path_);
  }
  std::random_device random;
  draft_ = target_.parent_path() / std::format(".gangway-{:08x}{:08x}.tmp", random(), random());
  const mode_t mode = replacing ? old.st_mode & 0777 : 0666;
  descriptor_ = ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor_ < 0) fail_io("write", path_);
  if (replacing) ::fchmod(as_int(descriptor_), mode);  // Undoes the umask, where the file system has modes.
}

ReplacementFile::~ReplacementFile() {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void ReplacementFile::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t done = TEMP_FAILURE_RETRY(::write(as_int(descriptor_), bytes.data(), bytes.size()));
    if (done < 0) fail_io("write", path_);
    bytes = bytes.subspan(static_cast<size_t>(done));
  }
}

void ReplacementFile::commit() {
  if (::fsync(as_int(descriptor_)) != 0 || ::rename(draft_.c_str(), target_.c_str()) != 0)
    fail_io("write", path_);
  draft_.clear();
}

}  // namespace gw
