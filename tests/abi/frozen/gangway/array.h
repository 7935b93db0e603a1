/* CUDA arrays: opaque memory laid out for surfaces and textures. */
#ifndef GANGWAY_ARRAY_H
#define GANGWAY_ARRAY_H

#include <gangway/base.h>

GW_BEGIN_DECLS

/** Extents count texels, and zero picks the rank: (w, 0, 0), (w, h, 0), (w, h, d). Layers are the depth. */
typedef struct gw_array_desc {
  uint64_t struct_size;
  gw_device device;
  uint64_t width;
  uint64_t height;
  uint64_t depth;
  gw_format format;
  uint32_t channels; /**< 1, 2 or 4. */
  uint32_t flags;    /**< gw_array_flags. */
} gw_array_desc;

typedef struct gw_array_info {
  uint64_t struct_size;
  gw_device device;
  uint64_t width;
  uint64_t height;
  uint64_t depth;
  gw_format format;
  uint32_t channels;
  uint32_t flags;
  gw_ownership ownership; /**< GW_BORROW if Gangway never destroys the array. */
  uint64_t texel_size;    /**< Bytes, all channels. */
  uint64_t bytes;         /**< Of all texels, tightly packed. */
} gw_array_info;

/** Allocates an array. Its content is unspecified. */
GW_API gw_status gw_array_create(const gw_array_desc* desc, gw_array* array);

/** Makes an array of a CUarray. One of Gangway's own is shared, as in gw_buffer_wrap. */
GW_API gw_status gw_array_wrap(gw_device device, uint64_t raw, gw_ownership ownership, gw_array* array);

/** Describes the array. */
GW_API gw_status gw_array_get_info(gw_array array, gw_array_info* info);

/** The CUarray. */
GW_API gw_status gw_array_get_raw(gw_array array, uint64_t* raw);

/** Gives up the handle. Surfaces, textures and queued work keep the array. */
GW_API gw_status gw_array_dispose(gw_array array);

GW_END_DECLS

#endif
