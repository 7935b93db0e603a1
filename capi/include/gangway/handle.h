/* What works on a handle of any kind. */
#ifndef GANGWAY_HANDLE_H
#define GANGWAY_HANDLE_H

#include <gangway/base.h>

GW_BEGIN_DECLS

/** The kind of a live handle. */
GW_API gw_status gw_handle_get_kind(gw_handle handle, gw_kind* kind);

/** A second handle to the same object, which lives until both are disposed. A device's is itself. */
GW_API gw_status gw_handle_duplicate(gw_handle handle, gw_handle* duplicate);

/**
 * As gw_handle_duplicate, for a class that is made from a handle. One that cannot play `role` is
 * refused with GW_ERROR_INVALID_ARGUMENT. `element_size` is the bytes of the class's elements; 0 takes
 * the object's own. A buffer comes back over the same memory, but counted in those elements, and with
 * no rows for GW_ROLE_FLAT_BUFFER and GW_ROLE_PINNED_BUFFER: describe the new handle, not the old one.
 */
GW_API gw_status gw_handle_share(gw_handle handle, gw_role role, uint64_t element_size, gw_handle* shared);

/** Gives up a handle, as a finalizer must: it never waits and never calls the driver. */
GW_API gw_status gw_handle_abandon(gw_handle handle, gw_abandon_mode mode);

/** Names an object in messages, in the leak report and in profilers. */
GW_API gw_status gw_handle_set_label(gw_handle handle, const char* label);

/** Says where a handle was made, for the leak report. It starts as the C caller's address. */
GW_API gw_status gw_handle_set_origin(gw_handle handle, const char* origin);

GW_END_DECLS

#endif
