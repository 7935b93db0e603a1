/* Devices. GANGWAY_DEVICE (cuda, cuda:N or host) picks the set and the default. */
#ifndef GANGWAY_DEVICE_H
#define GANGWAY_DEVICE_H

#include <gangway/base.h>

GW_BEGIN_DECLS

typedef struct gw_device_info {
  uint64_t struct_size;
  gw_device_type type;
  int32_t ordinal;
  uint64_t total_memory;
  int32_t driver_version; /**< 1000 * major + 10 * minor. The host device gives the one it imitates. */
} gw_device_info;

/** How many devices there are. */
GW_API gw_status gw_device_get_count(int32_t* count);

/** The device with this ordinal. */
GW_API gw_status gw_device_get(int32_t ordinal, gw_device* device);

/** The calling thread's current device, which starts as the default one. */
GW_API gw_status gw_device_get_current(gw_device* device);

/** Makes a device current on this thread, for Gangway and for the driver. */
GW_API gw_status gw_device_set_current(gw_device device);

/** As gw_device_set_current, remembering the one before. */
GW_API gw_status gw_device_push_current(gw_device device);

/** Undoes this thread's last gw_device_push_current or gw_device_set_current. */
GW_API gw_status gw_device_pop_current(void);

/** Counts one user of the device, as a CudaContext is. No other call needs it. */
GW_API gw_status gw_device_retain(gw_device device);

/** Undoes gw_device_retain. The last one frees what GW_ABANDON_SPARE_IF_EXPOSED kept, and nothing live. */
GW_API gw_status gw_device_release(gw_device device);

/** Describes the device. */
GW_API gw_status gw_device_get_info(gw_device device, gw_device_info* info);

/** The device's name, valid as long as the process. */
GW_API gw_status gw_device_get_name(gw_device device, const char** name);

/** One limit or property. */
GW_API gw_status gw_device_get_attribute(gw_device device, gw_attribute attribute, int32_t* value);

/** One option. The host device remembers what was set, and starts with an H100's values. */
GW_API gw_status gw_device_get_option(gw_device device, gw_device_option option, uint64_t* value);

/** Sets an option, for every library that shares the device's primary context. */
GW_API gw_status gw_device_set_option(gw_device device, gw_device_option option, uint64_t value);

/** The bytes that could still be allocated, Gangway's pooled ones included. */
GW_API gw_status gw_device_get_free_memory(gw_device device, uint64_t* bytes);

/** The version of the device's compiler, as 1000 * major + 10 * minor. */
GW_API gw_status gw_device_get_compiler_version(gw_device device, int32_t* version);

/** 1 if this device's kernels can be given the memory of the device with this ordinal, else 0. */
GW_API gw_status gw_device_can_access_peer(gw_device device, int32_t ordinal, int32_t* possible);

/**
 * Lets this device's kernels take the buffers of the device with this ordinal. Copies between devices work
 * without it, but with it the driver need not stage them through the host.
 */
GW_API gw_status gw_device_enable_peer_access(gw_device device, int32_t ordinal);

/** Ends that access, once this device's queued work is done. */
GW_API gw_status gw_device_disable_peer_access(gw_device device, int32_t ordinal);

/**
 * The architectures that the device's compiler knows, such as 90, ascending, one a line.
 *
 * They are given as gw_program_get_log gives the log.
 */
GW_API gw_status gw_device_get_compiler_architectures(gw_device device, void* bytes, uint64_t capacity,
                                                      uint64_t* length);

/** The primary CUcontext. */
GW_API gw_status gw_device_get_raw(gw_device device, uint64_t* raw);

/** Waits for all work on all of the device's streams. */
GW_API gw_status gw_device_wait(gw_device device);

/** Waits for all work, and makes a host device usable again after a kernel's fault. Objects stay valid, but
 * the work behind the fault is dropped. A lost GPU stays lost, and gives its error. */
GW_API gw_status gw_device_reset(gw_device device);

GW_END_DECLS

#endif
