#pragma once

#include "runtime/context.hpp"
#include "runtime/raw_map.hpp"

namespace gw {

/// A resource that is one raw value of the device, which it destroys unless borrowed.
template <gw_kind Kind, class Base = Resource>
class RawResource : public Base {
 public:
  static constexpr gw_kind kind = Kind;

  ~RawResource() override {
    if (published_) raw_map::erase(Kind, raw_, *this);
    if (!this->borrowed()) this->context.device.destroy(Kind, raw_);
  }

  Raw raw() const { return raw_; }

  /// The raw value, for a user.
  Raw exposed_raw() {
    this->expose();
    return raw_;
  }

 protected:
  template <class... Args>
  RawResource(Raw raw, Args&&... arguments) : Base(std::forward<Args>(arguments)...), raw_(raw) {}

  bool freeing_waits() const override {
    return (Kind == GW_KIND_ARRAY || Kind == GW_KIND_MIPMAP || Kind == GW_KIND_MODULE) && !this->borrowed();
  }

  void publish() override {
    // No call takes a raw surface or texture, so those need no lookup. Nor are borrowed values listed: the
    // owner may destroy one and the driver hand it out again, which only an array's shape can reveal.
    if (Kind == GW_KIND_SURFACE || Kind == GW_KIND_TEXTURE || (this->borrowed() && Kind != GW_KIND_ARRAY)) {
      return;
    }
    raw_map::insert(Kind, raw_, *this);
    published_ = true;
  }

 private:
  const Raw raw_;
  std::atomic<bool> published_ = false;
};

/// Shares Gangway's own stream, event or module, or else makes a resource of the foreign one.
template <class T>
std::shared_ptr<T> wrap_raw(Context& context, Raw raw, gw_ownership ownership) {
  if (raw == 0) fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_handle, "raw is 0");
  if (auto own = raw_map::find<T>(raw)) return own;
  context.device.check_foreign(T::kind, raw);
  auto wrapped = make_resource<T>(context, raw, ownership);
  wrapped->expose();
  return wrapped;
}

}  // namespace gw
