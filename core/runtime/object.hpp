#pragma once

#include <array>
#include <memory>
#include <string>

namespace gw {

class Resource;

/// What a handle can refer to.
class Object {
 public:
  using Resources = std::array<std::shared_ptr<Resource>, 2>;

  Object() = default;
  Object(const Object&) = delete;
  virtual ~Object() = default;

  /// What the object holds of a device, the main one first. Either may be null.
  virtual Resources resources() { return {}; }
  /// The bytes of memory that it stands for.
  virtual uint64_t footprint() const { return 0; }

  std::string label() const;
  void set_label(std::string label);
  /// For messages: `noun`, and the label if there is one.
  std::string named(const char* noun) const;

 protected:
  /// Only while no one else holds the object.
  void clear_label() noexcept { label_.clear(); }

 private:
  std::string label_;
};

}  // namespace gw
