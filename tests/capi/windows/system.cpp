// What only Windows has.
#include <windows.h>

#include "../common.hpp"
#include "support/process.hpp"

using namespace support;

namespace {

gw_buffer copied_at_exit = 0;

// The loader calls this when it calls libraries' destructors: after it has ended every other thread.
void NTAPI copy_at_exit(void*, DWORD reason, void*) {
  if (reason != DLL_PROCESS_DETACH || copied_at_exit == 0) return;
  const Bytes values(8 * MiB);
  const bool as_expected = copy(object(copied_at_exit), host(values), bytes(values.size())) != GW_OK &&
                           mentions(gw_error_get_message(), "exit") &&
                           gw_buffer_dispose(copied_at_exit) == GW_OK;
  TerminateProcess(GetCurrentProcess(), as_expected ? 0 : 1);
}

[[gnu::used, gnu::section(".CRT$XLB")]] const PIMAGE_TLS_CALLBACK exit_callback = copy_at_exit;

}  // namespace

TEST_CASE("copy in a library's destructor", "[.child]") {
  copied_at_exit = buffer_of(Bytes(8 * MiB)).release();
  ExitProcess(2);
}

TEST_CASE("once exit has ended the threads, work is refused and disposal succeeds") {
  run_child("copy in a library's destructor");
}
