#pragma once

#include <gangway/values.h>

namespace gw {

/// For messages, as in "buffer". Null for a number that is no kind.
constexpr const char* kind_name(gw_kind kind) {
  switch (kind) {
    case GW_KIND_DEVICE: return "device";
    case GW_KIND_BUFFER: return "buffer";
    case GW_KIND_RESIDENT: return "resident";
    case GW_KIND_ARRAY: return "array";
    case GW_KIND_SURFACE: return "surface";
    case GW_KIND_TEXTURE: return "texture";
    case GW_KIND_STREAM: return "stream";
    case GW_KIND_EVENT: return "event";
    case GW_KIND_PROGRAM: return "program";
    case GW_KIND_MODULE: return "module";
    case GW_KIND_KERNEL: return "kernel";
    case GW_KIND_GRAPH: return "graph";
    case GW_KIND_LINKER: return "linker";
    case GW_KIND_MIPMAP: return "mipmap";
    case GW_KIND_GRAPHICS: return "graphics";
  }
  return nullptr;
}

}  // namespace gw
