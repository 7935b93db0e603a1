/* Mipmapped arrays. */
#ifndef GANGWAY_MIPMAP_H
#define GANGWAY_MIPMAP_H

#include <gangway/array.h>

GW_BEGIN_DECLS

/**
 * Allocates a mipmap whose first level is the array that `desc` describes. Each further level halves the
 * extents, down to 1, and keeps the layers. `levels` is clamped to between 1 and as many as there can be.
 */
GW_API gw_status gw_mipmap_create(const gw_array_desc* desc, uint32_t levels, gw_mipmap* mipmap);

/** Makes a mipmap of a CUmipmappedArray. One of Gangway's own is shared, as in gw_buffer_wrap. */
GW_API gw_status gw_mipmap_wrap(gw_device device, uint64_t raw, gw_ownership ownership, gw_mipmap* mipmap);

/** Describes the first level, but with the mipmap's ownership and the bytes of all levels. */
GW_API gw_status gw_mipmap_get_info(gw_mipmap mipmap, gw_array_info* info);

/** The number of levels. */
GW_API gw_status gw_mipmap_get_level_count(gw_mipmap mipmap, uint32_t* count);

/** One level, as an ordinary array that keeps the mipmap alive. */
GW_API gw_status gw_mipmap_get_level(gw_mipmap mipmap, uint32_t level, gw_array* array);

/** The CUmipmappedArray. */
GW_API gw_status gw_mipmap_get_raw(gw_mipmap mipmap, uint64_t* raw);

/** Gives up the handle. Levels, textures and queued work keep the mipmap. */
GW_API gw_status gw_mipmap_dispose(gw_mipmap mipmap);

GW_END_DECLS

#endif
