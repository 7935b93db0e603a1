/*
 * Sharing memory through DLPack 1.x, with no copy.
 *
 * A `tensor` is the address of a DLManagedTensorVersioned. Whoever holds one passes it on once: to
 * a consumer, to gw_buffer_import_dlpack or to gw_dlpack_dispose. Offsets and strides count elements.
 * The older DLManagedTensor is converted on its way in and out, by the last two calls.
 * In a build without DLPack's header, every call here gives GW_ERROR_NOT_SUPPORTED.
 */
#ifndef GANGWAY_DLPACK_H
#define GANGWAY_DLPACK_H

#include <gangway/base.h>

GW_BEGIN_DECLS

/** How to present memory as a tensor. */
typedef struct gw_dlpack_desc {
  uint64_t struct_size;
  gw_element element;
  gw_side side;         /**< Device memory has only GW_SIDE_DEVICE; pinned memory has both. */
  uint64_t offset;      /**< Where the element with all indices 0 lies. */
  uint32_t rank;        /**< Up to 64. 0 is all from `offset` on, in one axis; or a pitched buffer's rows. */
  int32_t read_only;    /**< 1 tells the consumer not to write. Memory imported as read-only stays so. */
  int32_t label_as_cpu; /**< 1 calls the host side kDLCPU, for consumers that refuse kDLCUDAHost. */
} gw_dlpack_desc;

typedef struct gw_dlpack_info {
  uint64_t struct_size;
  gw_element element;    /**< 0 for a type that gw_element lacks, such as an 8-bit float. */
  gw_side side;          /**< GW_SIDE_HOST for kDLCPU and kDLCUDAHost. */
  uint64_t element_size; /**< Bytes, all lanes. */
  uint64_t count;        /**< The product of the extents. */
  uint64_t offset;       /**< Where index 0 lies in the imported buffer: 0 unless a stride is negative. */
  uint32_t rank;
  int32_t read_only;
  int32_t contiguous; /**< 1 if the elements lie in C order with no gaps. */
  int32_t copied;     /**< 1 if the producer made a copy, so that writes do not reach its array. */
} gw_dlpack_info;

/**
 * Makes a tensor that keeps the buffer's memory alive. `shape` and `strides` hold `rank` values each;
 * null strides are C order. Later work on `stream`, the consumer's, follows the buffer's queued work;
 * with no stream, the call waits for that work.
 */
GW_API gw_status gw_buffer_export_dlpack(gw_buffer buffer, const gw_dlpack_desc* desc, const int64_t* shape,
                                         const int64_t* strides, gw_stream stream, uint64_t* tensor);

/**
 * The same for one side of a resident array, which is first refreshed if it is behind. Unless the
 * tensor is read-only, the other side is then behind, and write tracking ends for good.
 */
GW_API gw_status gw_resident_export_dlpack(gw_resident resident, const gw_dlpack_desc* desc,
                                           const int64_t* shape, const int64_t* strides, gw_stream stream,
                                           uint64_t* tensor);

/**
 * Makes a buffer that spans a tensor from its lowest element to its highest, and takes the tensor
 * over: its deleter runs once, on any thread, when Gangway is done with the memory. A refused tensor
 * stays the caller's. Host memory becomes a pinned buffer of `device`; device memory names its own.
 * `stream` is the one that the producer was told of, whose work so far counts as the buffer's.
 */
GW_API gw_status gw_buffer_import_dlpack(gw_device device, uint64_t tensor, gw_stream stream,
                                         gw_buffer* buffer);

/** Describes a tensor that the caller holds, or that a live buffer was imported from. */
GW_API gw_status gw_dlpack_get_info(uint64_t tensor, gw_dlpack_info* info);

/**
 * Refuses a tensor that a class cannot take as its own elements, which have the type `element` (0 if
 * gw_element lacks it) and `element_size` bytes. The types must be the same, except that bfloat16 and the
 * types that gw_element lacks also pass as bits: as any integer, complex number or struct of their size.
 */
GW_API gw_status gw_dlpack_check_element(uint64_t tensor, gw_element element, uint64_t element_size);

/** The extent of one axis of such a tensor. */
GW_API gw_status gw_dlpack_get_extent(uint64_t tensor, uint32_t axis, int64_t* extent);

/** The stride of one axis of such a tensor. */
GW_API gw_status gw_dlpack_get_stride(uint64_t tensor, uint32_t axis, int64_t* stride);

/** Calls the deleter of a tensor that nothing consumed. */
GW_API gw_status gw_dlpack_dispose(uint64_t tensor);

/**
 * Takes over the DLManagedTensor at `unversioned`, the struct from before DLPack 1.0, and gives a tensor
 * in its place. If that tensor is then refused, gw_dlpack_to_unversioned gives the very same struct back,
 * so that it can stay the caller's.
 */
GW_API gw_status gw_dlpack_from_unversioned(uint64_t unversioned, uint64_t* tensor);

/**
 * Takes over a tensor, and gives the address of a DLManagedTensor in its place. That struct cannot say
 * "read-only", so a read-only tensor is refused with GW_ERROR_NOT_SUPPORTED, and stays the caller's.
 */
GW_API gw_status gw_dlpack_to_unversioned(uint64_t tensor, uint64_t* unversioned);

GW_END_DECLS

#endif
