// Handles, by the type of their object.
#pragma once

#include "call.hpp"
#include "handle_table.hpp"
#include "runtime/stream.hpp"

namespace gw::capi {

template <class T>
std::shared_ptr<T> find(gw_handle handle, const char* name) {
  return std::static_pointer_cast<T>(find_object(handle, T::kind, name));
}

/// For an argument that is named after its kind.
template <class T>
std::shared_ptr<T> find(gw_handle handle) {
  return find<T>(handle, kind_name(T::kind));
}

/// Null for 0.
inline std::shared_ptr<Stream> optional_stream(gw_stream stream) {
  return stream == 0 ? nullptr : find<Stream>(stream);
}

Context& find_context(gw_device device);
/// The current device for 0.
Context& placing_context(gw_device device);
inline gw_device handle_of(const Context& context) { return device_handle(context.ordinal()); }

/// Gives a new handle to the object that `body` returns. The default `caller` is the entry point's.
template <class Body>
gw_status give_handle(gw_handle* output, const char* name, gw_ownership ownership, Body&& body,
                      const void* caller = __builtin_return_address(0)) noexcept {
  return give(output, name, [&] {
    auto object = body();
    return insert_handle(
        {{decltype(object)::element_type::kind, std::move(object), ownership == GW_OWN}, caller});
  });
}

gw_status dispose(gw_handle handle, gw_kind kind) noexcept;

}  // namespace gw::capi
