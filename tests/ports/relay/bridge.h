// Lets a Windows program under Wine call Linux's libraries. Both kinds of code share one process there, and
// differ only in how they pass arguments.
#pragma once

#include <stddef.h>

#define LINUX __attribute__((sysv_abi))

struct Bridge {
  LINUX void* (*open)(const char* library);
  LINUX void* (*find)(void* library, const char* symbol);
  /// Runs a program, and gives its exit status and all that it printed.
  LINUX int (*run)(char** arguments, char** output, size_t* length);
};

/// On the Windows side. Null if linux_bridge.dll is not on WINEDLLPATH.
const struct Bridge* find_bridge(void);
