#include <windows.h>

#include "bridge.h"

NTSYSAPI LONG NTAPI NtQueryVirtualMemory(HANDLE, const void*, int, void*, SIZE_T, SIZE_T*);

const struct Bridge* find_bridge(void) {
  enum { memory_wine_unix_funcs = 1000 };
  const struct Bridge* bridge = NULL;
  NtQueryVirtualMemory(GetCurrentProcess(), LoadLibraryA("linux_bridge.dll"), memory_wine_unix_funcs, &bridge,
                       sizeof bridge, NULL);
  return bridge;
}
