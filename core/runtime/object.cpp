#include "runtime/object.hpp"

#include <mutex>

namespace gw {
namespace {

std::mutex label_mutex;

}  // namespace

std::string Object::label() const {
  const std::lock_guard lock(label_mutex);
  return label_;
}

void Object::set_label(std::string label) {
  const std::lock_guard lock(label_mutex);
  label_ = std::move(label);
}

std::string Object::named(const char* noun) const {
  const std::string text = label();
  return text.empty() ? noun : std::string(noun) + " \"" + text + '"';
}

}  // namespace gw
