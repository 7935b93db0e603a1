#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace gw {

/// An open file, closed with this object. Its failures are GW_ERROR_IO and name the user's path.
class DataFile {
 public:
  DataFile(const DataFile&) = delete;
  DataFile& operator=(const DataFile&) = delete;

 protected:
  explicit DataFile(std::string path) : path_(std::move(path)) {}
  ~DataFile();

  std::string path_;
  intptr_t descriptor_ = -1;  ///< On Windows, a handle.
};

/// A regular file, open for reading.
class InputFile : DataFile {
 public:
  explicit InputFile(std::string path);

  uint64_t size() const { return size_; }
  void read(uint64_t offset, std::span<std::byte> bytes) const;

 private:
  uint64_t size_ = 0;
};

/// New content for a path. Until commit, whatever becomes of the process, the old file stays whole.
class ReplacementFile : DataFile {
 public:
  explicit ReplacementFile(std::string path);
  ~ReplacementFile();

  void write(std::span<const std::byte> bytes);
  void commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path draft_;
};

}  // namespace gw
