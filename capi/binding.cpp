// The rules that every binding would otherwise write for itself.
#include "capi/support/handles.hpp"
#include "exchange/retry.hpp"
#include "exchange/roles.hpp"

using namespace gw;
using namespace gw::capi;

gw_status gw_handle_share(gw_handle handle, gw_role role, uint64_t element_size, gw_handle* shared) {
  const void* caller = __builtin_return_address(0);
  return give(shared, "shared", [&] {
    const gw_kind kind = kind_of(handle, "handle");
    auto object = in_role(find_object(handle, std::nullopt, "handle"), kind, role, element_size);
    return kind == GW_KIND_DEVICE ? handle : insert_handle({{kind, std::move(object), false}, caller});
  });
}

gw_status gw_memory_should_retry(uint32_t retries, uint64_t freed, int32_t* retry) {
  return give(retry, "retry", [&] { return should_retry(retries, freed) ? 1 : 0; });
}
