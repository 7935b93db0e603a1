/* Texture objects. */
#ifndef GANGWAY_TEXTURE_H
#define GANGWAY_TEXTURE_H

#include <gangway/base.h>

GW_BEGIN_DECLS

typedef struct gw_texture_desc {
  uint64_t struct_size;
  gw_handle source;          /**< An array, a mipmap, a buffer (read by index) or a pitched one (as 2D). */
  gw_format format;          /**< Of a buffer's texels. An array has its own. */
  uint32_t channels;         /**< Likewise. */
  gw_address_mode address_x; /**< Wrap and mirror clamp unless coordinates are normalised. */
  gw_address_mode address_y;
  gw_address_mode address_z;
  gw_filter filter;
  uint32_t flags; /**< gw_texture_flags. */
  uint32_t max_anisotropy;
  float border_r;
  float border_g;
  float border_b;
  float border_a;
  gw_filter level_filter; /**< Between a mipmap's levels. A mipmap's coordinates are always normalised. */
  float level_bias;       /**< Added to the level that a kernel asks for, which is then clamped: */
  float min_level;
  float max_level;            /**< At 0, as in the driver, every fetch reads the first level. */
  gw_view_format view_format; /**< From here on, the view: the part of an array or mipmap that is read. */
  uint32_t first_level;
  uint32_t level_count; /**< 0 is all the rest. */
  uint32_t first_layer;
  uint32_t layer_count; /**< Likewise. The six faces of a cubemap are one layer. */
  uint32_t reserved;    /**< Must be 0. */
} gw_texture_desc;

/** Makes a texture, and keeps its source alive. */
GW_API gw_status gw_texture_create(const gw_texture_desc* desc, gw_texture* texture);

/** What the texture was made from. `source` is a new handle. */
GW_API gw_status gw_texture_get_desc(gw_texture texture, gw_texture_desc* desc);

/** The CUtexObject. */
GW_API gw_status gw_texture_get_raw(gw_texture texture, uint64_t* raw);

/** Gives up the handle. Queued work keeps the texture. */
GW_API gw_status gw_texture_dispose(gw_texture texture);

GW_END_DECLS

#endif
