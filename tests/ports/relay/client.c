// A client's library, whose destructor a test sets.
__declspec(dllexport) void (*destructor)(void);

__attribute__((destructor)) static void unload(void) { destructor(); }
