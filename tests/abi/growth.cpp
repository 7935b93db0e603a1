// Descriptors of other releases than the library's. No real one has grown yet, so one here stands in for
// that.
#include <catch2/catch_test_macros.hpp>

#include "capi/support/descriptors.hpp"
#include "support/objects.hpp"

using namespace support;

namespace {

struct Released {
  uint64_t struct_size;
  uint32_t old_member;
  uint32_t padding;
};

struct Grown {
  uint64_t struct_size;
  uint32_t old_member;
  uint64_t new_member;
};

/// A descriptor, and what lies after it in the caller's memory.
template <class T>
struct Followed {
  T descriptor;
  uint64_t next;
};

}  // namespace

template <>
inline constexpr uint64_t gw::capi::first_size<Grown> = sizeof(Released);

TEST_CASE("an older program's descriptor is read and written up to its own size") {
  Followed<Released> old{{sizeof(Released), 7, UINT32_MAX}, UINT64_MAX};
  auto* as_grown = reinterpret_cast<Grown*>(&old);
  CHECK(gw::capi::sized(as_grown, "desc").old_member == 7);
  CHECK(gw::capi::sized(as_grown, "desc").new_member == 0);

  gw::capi::write_back(as_grown, Grown{.old_member = 8, .new_member = 9});
  CHECK(old.descriptor.struct_size == sizeof(Released));
  CHECK(old.descriptor.old_member == 8);
  CHECK(old.next == UINT64_MAX);
}

TEST_CASE("a newer program's descriptor is accepted while its unknown members are 0") {
  Followed<gw_buffer_desc> desc{{.struct_size = sizeof desc, .count = 5}, 0};
  Followed<gw_buffer_info> info{{.struct_size = sizeof info}, 0};
  ok(gw_buffer_get_info(make(gw_buffer_create, &desc.descriptor), &info.descriptor));
  CHECK(info.descriptor.struct_size == sizeof info);
  CHECK(info.descriptor.count == 5);
  CHECK(info.next == 0);

  desc.next = uint64_t{1} << 56U;
  gw_buffer none = 0;
  refused(gw_buffer_create(&desc.descriptor, &none), GW_ERROR_INVALID_ARGUMENT, "later Gangway");
}
