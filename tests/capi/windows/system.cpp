// What only Windows has.
#include <windows.h>

#include "../common.hpp"
#include "support/process.hpp"

using namespace support;

namespace {

gw_buffer copied_at_exit = 0;

void copy_at_exit() {
  const Bytes values(8 * MiB);
  const bool as_expected = copy(object(copied_at_exit), host(values), bytes(values.size())) != GW_OK &&
                           mentions(gw_error_get_message(), "exit") &&
                           gw_buffer_dispose(copied_at_exit) == GW_OK;
  std::puts(as_expected ? "refused, and disposed" : gw_error_get_message());
  std::fflush(stdout);
}

}  // namespace

TEST_CASE("copy in a library's destructor", "[.child]") {
  copied_at_exit = buffer_of(Bytes(8 * MiB)).release();
  void* destructor = reinterpret_cast<void*>(GetProcAddress(LoadLibraryW(L"client.dll"), "destructor"));
  REQUIRE(destructor != nullptr);
  *static_cast<void (**)()>(destructor) = copy_at_exit;
  ExitProcess(0);
}

TEST_CASE("once exit has ended the threads, work is refused and disposal succeeds") {
  CHECK(mentions(run_child("copy in a library's destructor"), "refused, and disposed"));
}
