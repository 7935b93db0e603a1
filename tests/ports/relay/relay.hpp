// What the stand-ins for NVIDIA's DLLs share. Each fails to load unless Linux has its LIBRARY, real or fake.
#pragma once

#include <windows.h>

#include <cstdint>

extern "C" {
#include "bridge.h"
}

// No entry takes a floating-point number or more than twelve arguments, so one signature fits all.
using Word = uint64_t;
#define PARAMETERS \
  Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k, Word l
#define ARGUMENTS a, b, c, d, e, f, g, h, i, j, k, l
#define EXPORT extern "C" __declspec(dllexport)
using Entry = int64_t(LINUX*)(PARAMETERS);

inline const Bridge* bridge;
inline void* library;

inline Entry entry(const char* name) { return reinterpret_cast<Entry>(bridge->find(library, name)); }

extern "C" BOOL WINAPI DllMain(HINSTANCE, DWORD reason, void*) {
  if (reason != DLL_PROCESS_ATTACH) return TRUE;
  bridge = find_bridge();
  library = bridge ? bridge->open(LIBRARY) : nullptr;
  return library != nullptr;
}
