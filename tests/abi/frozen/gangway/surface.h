/* Surface objects. */
#ifndef GANGWAY_SURFACE_H
#define GANGWAY_SURFACE_H

#include <gangway/base.h>

GW_BEGIN_DECLS

/** Makes a surface over an array, and keeps that array alive. */
GW_API gw_status gw_surface_create(gw_array array, gw_surface* surface);

/** A new handle to the surface's array. */
GW_API gw_status gw_surface_get_array(gw_surface surface, gw_array* array);

/** The CUsurfObject. */
GW_API gw_status gw_surface_get_raw(gw_surface surface, uint64_t* raw);

/** Gives up the handle. Queued work keeps the surface. */
GW_API gw_status gw_surface_dispose(gw_surface surface);

GW_END_DECLS

#endif
