/* Copies and fills between any kinds of memory. */
#ifndef GANGWAY_COPY_H
#define GANGWAY_COPY_H

#include <gangway/base.h>

GW_BEGIN_DECLS

/** One end of a copy. */
typedef struct gw_endpoint {
  uint64_t struct_size;
  gw_endpoint_kind kind;
  uint64_t value;
  /** Of host and movable memory: the bytes at `value`, or GW_ALL to go unchecked. Of a stack: each slice's.
   */
  uint64_t length;
  uint64_t x; /**< Where the box starts; see gw_extent. */
  uint64_t y;
  uint64_t z;
  uint64_t pitch; /**< Of linear memory: bytes from row to row. 0 is a pitched buffer's own, else the box's
                     width. */
  uint64_t rows;  /**< Of linear memory: rows from slice to slice. 0 is the box's height. */
  uint64_t
      element_size; /**< Of typed memory copied with an array: it must divide the texel. 0 goes unchecked. */
} gw_endpoint;

/** How much to copy. A zero width, height or depth copies nothing: a plain run is width x 1 x 1. */
typedef struct gw_box {
  uint64_t struct_size;
  gw_extent extent;
  uint64_t width;
  uint64_t height;
  uint64_t depth;
  uint64_t texel_size; /**< What the caller takes the array's texel to be: it must be so. 0 goes unchecked. */
} gw_box;

/**
 * Host memory that a collector may move. Gangway holds it for 64 MiB of copying at most, waits for
 * no other work meanwhile, and calls both functions on the thread that called gw_copy.
 */
typedef struct gw_movable {
  uint64_t struct_size;
  void* (*acquire)(void* context); /**< Gives the memory's address, or null for out of memory. */
  void (*release)(void* context, void* address, int32_t written);
  void* context;
} gw_movable;

/**
 * Host memory in separate slices of one length, such as an image stack with an array for each image. A
 * copy sees the slices end to end, and refuses a box whose own slices have another length.
 *
 * Give the slices' addresses, or else both functions. Those are called as a gw_movable's are, for one
 * batch of at most 8,192 slices at a time.
 */
typedef struct gw_stack {
  uint64_t struct_size;
  uint64_t count;      /**< Slices. */
  void* const* slices; /**< The address of each. */
  /** Holds `count` slices from `first` and writes their addresses. Gives 0, holding none, for out of memory.
   */
  int32_t (*acquire)(void* context, uint64_t first, uint64_t count, void** addresses);
  void (*release)(void* context, uint64_t first, uint64_t count, void* const* addresses, int32_t written);
  void* context;
} gw_stack;

/**
 * Copies a box. Overlapping ranges give the result of reading first. A box that counts bytes may split
 * texels, and may go between arrays of different formats.
 *
 * With no stream it follows earlier work on the default and blocking streams and on its own
 * objects, and returns when done. On a stream it is queued: ordinary host memory is read before
 * the call returns, and a copy into it returns when done.
 *
 * A resident array takes part as in a launch: it is uploaded first if its device side is behind, and
 * a copy into it leaves its host side behind.
 */
GW_API gw_status gw_copy(const gw_endpoint* destination, const gw_endpoint* source, const gw_box* box,
                         gw_stream stream);

/**
 * Repeats `pattern` over a box of one of Gangway's objects, ordered as gw_copy is. The pattern's size
 * must divide the box's width in bytes; for an array it must divide the texel.
 */
GW_API gw_status gw_fill(const gw_endpoint* destination, const gw_box* box, const void* pattern,
                         uint64_t pattern_size, gw_stream stream);

/**
 * As gw_fill, where `pattern` holds numbers of the type `element`: one for all channels, or one for each.
 * Each is converted to the array's format if that keeps its value, and refused if not, so 7 fills a float
 * array with 7.0f. Two kinds of integer are taken as bits instead: one as wide as an integer or half
 * channel, for languages that lack that type, and one as wide as a whole texel of such channels, such as a
 * packed RGBA pixel (for halves, an unsigned one). A buffer has no format, so it gets the numbers as they
 * are.
 */
GW_API gw_status gw_fill_numbers(const gw_endpoint* destination, const gw_box* box, gw_element element,
                                 const void* pattern, uint64_t pattern_size, gw_stream stream);

GW_END_DECLS

#endif
