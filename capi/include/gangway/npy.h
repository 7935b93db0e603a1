/*
 * NumPy's .npy files. They have no bfloat16: save and load its bits as GW_ELEMENT_UINT16.
 *
 * A shape's last index is x, whichever order the file is stored in, and its slices are the first index.
 */
#ifndef GANGWAY_NPY_H
#define GANGWAY_NPY_H

#include <gangway/array.h>

GW_BEGIN_DECLS

typedef struct gw_npy_info {
  uint64_t struct_size;
  gw_element element;
  uint32_t rank;
  uint64_t element_size;
  uint64_t count; /**< Of all elements. */
} gw_npy_info;

/** Reads a file's element type and rank. It refuses a file that is shorter than its shape says. */
GW_API gw_status gw_npy_get_info(const char* path, gw_npy_info* info);

/** One extent of a file's shape. */
GW_API gw_status gw_npy_get_extent(const char* path, uint32_t axis, uint64_t* extent);

/**
 * Describes the array that holds `count` slices of a file from `first`; GW_ALL is the rest. With `channels`
 * of 2 or 4, the last axis is the channels. With 0 that is so for a file of four axes.
 */
GW_API gw_status gw_npy_get_array_desc(const char* path, uint64_t first, uint64_t count, uint32_t channels,
                                       gw_array_desc* desc);

/**
 * Loads those slices into all of an array, a buffer or a resident array, and returns when done. An array
 * must have their shape and type, and `element` may be 0. For the others it must be the file's type; their
 * size must be that of the slices, and so must a pitched buffer's rows.
 */
GW_API gw_status gw_npy_load(const char* path, uint64_t first, uint64_t count, gw_element element,
                             gw_handle destination);

/**
 * Saves an array, a buffer or a resident array with `rank` extents. A null `shape` is its own: (depth,
 * height, width, channels) less what an array lacks, (rows, count), or (count). A
 * failed save leaves the old file whole.
 */
GW_API gw_status gw_npy_save(const char* path, gw_handle object, gw_element element, const int64_t* shape,
                             uint32_t rank);

/** Writes a file's header alone, for a caller who appends the elements: in C order, and little-endian. */
GW_API gw_status gw_npy_save_header(const char* path, gw_element element, const int64_t* shape,
                                    uint32_t rank);

/** Saves an array with its own type and shape, as gw_npy_save does. */
GW_API gw_status gw_array_save_npy(gw_array array, const char* path);

/** Saves a buffer that is not pitched as one dimension of `element`, as gw_npy_save does. */
GW_API gw_status gw_buffer_save_npy(gw_buffer buffer, gw_element element, const char* path);

/** Loads a file of `element`, of any shape and byte order, into new device memory, flattened in C order. */
GW_API gw_status gw_buffer_load_npy(gw_device device, gw_element element, const char* path,
                                    gw_buffer* buffer);

GW_END_DECLS

#endif
