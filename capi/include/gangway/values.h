/* Every enumeration of the API. Where CUDA has the same concept, the numbers are the driver's. */
#ifndef GANGWAY_VALUES_H
#define GANGWAY_VALUES_H

#include <stdint.h>

/* Declares an enumeration that is 32 bits wide in every language. */
#if defined(SWIG)
#define GW_ENUM(name) enum name
#elif defined(__cplusplus)
#define GW_ENUM(name) enum name : int32_t
#else
#define GW_ENUM(name)   \
  typedef int32_t name; \
  enum name##_values
#endif

/** What every call returns. gw_error_get_message says more. */
GW_ENUM(gw_status) {
  GW_OK = 0,
  GW_ERROR_INVALID_ARGUMENT = 1,
  GW_ERROR_OUT_OF_RANGE = 2,   /**< An index, box or count reaches outside its memory. */
  GW_ERROR_INVALID_HANDLE = 3, /**< Zero, disposed, not Gangway's, or of another kind. */
  GW_ERROR_OUT_OF_MEMORY = 4,
  GW_ERROR_NO_DEVICE = 5, /**< The driver, device or compiler is absent or unusable. */
  GW_ERROR_NOT_SUPPORTED = 6,
  GW_ERROR_NOT_FOUND = 7, /**< No such kernel, variable or name expression. */
  GW_ERROR_COMPILATION = 8,
  GW_ERROR_DEVICE_LOST = 9, /**< A kernel faulted. Only disposal works on that device now. */
  GW_ERROR_DRIVER = 10,     /**< Any other failure of the driver. */
  GW_ERROR_IO = 11,
  GW_ERROR_BAD_FILE = 12, /**< A file or image whose content cannot be used. */
  GW_ERROR_INTERNAL = 13,
};

/** What a handle refers to. */
GW_ENUM(gw_kind) {
  GW_KIND_DEVICE = 1,
  GW_KIND_BUFFER = 2,
  GW_KIND_RESIDENT = 3,
  GW_KIND_ARRAY = 4,
  GW_KIND_SURFACE = 5,
  GW_KIND_TEXTURE = 6,
  GW_KIND_STREAM = 7,
  GW_KIND_EVENT = 8,
  GW_KIND_PROGRAM = 9,
  GW_KIND_MODULE = 10,
  GW_KIND_KERNEL = 11,
  GW_KIND_GRAPH = 12,
  GW_KIND_LINKER = 13,
  GW_KIND_MIPMAP = 14,
  GW_KIND_GRAPHICS = 15,
};

/**
 * What a class makes of a handle; see gw_handle_share. Those below 32 take any handle of their kind,
 * and have its gw_kind's number. Buffers must hold whole elements, in each row if they are pitched.
 */
GW_ENUM(gw_role) {
  GW_ROLE_DEVICE = 1,
  GW_ROLE_BUFFER = 2,   /**< Any buffer, since kernels reach pinned memory too: a CudaDeviceVariable. */
  GW_ROLE_RESIDENT = 3, /**< Its elements must have the size that is asked for. */
  GW_ROLE_ARRAY = 4,    /**< An array of any rank: a CudaArray3D. */
  GW_ROLE_SURFACE = 5,
  GW_ROLE_TEXTURE = 6,
  GW_ROLE_STREAM = 7,
  GW_ROLE_EVENT = 8,
  GW_ROLE_PROGRAM = 9,
  GW_ROLE_MODULE = 10,
  GW_ROLE_KERNEL = 11,
  GW_ROLE_GRAPH = 12,
  GW_ROLE_LINKER = 13,
  GW_ROLE_MIPMAP = 14,
  GW_ROLE_GRAPHICS = 15,
  GW_ROLE_FLAT_BUFFER = 32,        /**< A buffer with no gaps between its rows: a CudaDynArray. */
  GW_ROLE_PINNED_BUFFER = 33,      /**< The same, in pinned memory: a CudaPageLockedHostMemory. */
  GW_ROLE_PITCHED_BUFFER = 34,     /**< A buffer that has rows, or is empty: a CudaPitchedDeviceVariable. */
  GW_ROLE_ZERO_COPY_RESIDENT = 35, /**< A resident array made with GW_RESIDENT_ZERO_COPY. */
  GW_ROLE_ARRAY_1D = 36,           /**< An array of one row. */
  GW_ROLE_ARRAY_2D = 37,           /**< An array of one slice. */
};

/** What gw_handle_abandon does with an object that may still be in use. */
GW_ENUM(gw_abandon_mode) {
  GW_ABANDON_FREE = 0,
  /** If its raw value was read, keep it until the device's last gw_device_release. */
  GW_ABANDON_SPARE_IF_EXPOSED = 1,
  /** Keep it for good: a view that nothing counts may still point into it. */
  GW_ABANDON_SPARE = 2,
  /**
   * What a finalizer asks for. The object is kept for good if this handle gave out a GW_ACCESS_UNCOUNTED
   * view. Otherwise a resident array is freed, and any other kind is spared if its raw value was read.
   */
  GW_ABANDON_FORGOTTEN = 3,
};

/** Who frees a wrapped raw value. */
GW_ENUM(gw_ownership) {
  GW_BORROW = 0,
  GW_OWN = 1,
};

GW_ENUM(gw_log_level) {
  GW_LOG_NOTICE = 0,
  GW_LOG_WARNING = 1,
};

/** Process-wide settings. */
GW_ENUM(gw_setting) {
  /** Threads of one staged copy, the caller included: 1 to 16, or 0 to follow the CPUs. */
  GW_SETTING_COPY_THREADS = 0,
  /** 1 lists undisposed objects at exit. Starts as GANGWAY_LEAKS. */
  GW_SETTING_REPORT_LEAKS = 1,
  /** 0 leaves every copy within a GPU to the driver. Starts as 1. */
  GW_SETTING_COPY_KERNELS = 2,
  /**
   * 0 stops allocations from recording a fence over the whole context, which ruins another library's graph
   * capture. Memory whose raw value was read is then reused only after a wait for the device. Starts as 1.
   */
  GW_SETTING_CONTEXT_FENCE = 3,
};

GW_ENUM(gw_device_type) {
  GW_DEVICE_CUDA = 1,
  GW_DEVICE_HOST = 2,
};

/** Limits and properties that every device answers. Any other CUdevice_attribute may be asked for too. */
GW_ENUM(gw_attribute) {
  GW_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1,
  GW_ATTRIBUTE_MAX_BLOCK_X = 2,
  GW_ATTRIBUTE_MAX_BLOCK_Y = 3,
  GW_ATTRIBUTE_MAX_BLOCK_Z = 4,
  GW_ATTRIBUTE_MAX_GRID_X = 5,
  GW_ATTRIBUTE_MAX_GRID_Y = 6,
  GW_ATTRIBUTE_MAX_GRID_Z = 7,
  GW_ATTRIBUTE_SHARED_MEMORY_PER_BLOCK = 8,
  GW_ATTRIBUTE_CONSTANT_MEMORY = 9,
  GW_ATTRIBUTE_WARP_SIZE = 10,
  GW_ATTRIBUTE_MAX_PITCH = 11,
  GW_ATTRIBUTE_REGISTERS_PER_BLOCK = 12,
  GW_ATTRIBUTE_CLOCK_KHZ = 13,
  GW_ATTRIBUTE_TEXTURE_ALIGNMENT = 14,
  GW_ATTRIBUTE_MULTIPROCESSORS = 16,
  GW_ATTRIBUTE_KERNEL_TIMEOUT = 17,
  GW_ATTRIBUTE_INTEGRATED = 18,
  GW_ATTRIBUTE_CAN_MAP_HOST_MEMORY = 19,
  GW_ATTRIBUTE_TEXTURE_1D_WIDTH = 21,
  GW_ATTRIBUTE_TEXTURE_2D_WIDTH = 22,
  GW_ATTRIBUTE_TEXTURE_2D_HEIGHT = 23,
  GW_ATTRIBUTE_TEXTURE_3D_WIDTH = 24,
  GW_ATTRIBUTE_TEXTURE_3D_HEIGHT = 25,
  GW_ATTRIBUTE_TEXTURE_3D_DEPTH = 26,
  GW_ATTRIBUTE_TEXTURE_2D_LAYERED_WIDTH = 27,
  GW_ATTRIBUTE_TEXTURE_2D_LAYERED_HEIGHT = 28,
  GW_ATTRIBUTE_TEXTURE_2D_LAYERED_LAYERS = 29,
  GW_ATTRIBUTE_SURFACE_ALIGNMENT = 30,
  GW_ATTRIBUTE_CONCURRENT_KERNELS = 31,
  GW_ATTRIBUTE_ECC_ENABLED = 32,
  GW_ATTRIBUTE_PCI_BUS = 33,
  GW_ATTRIBUTE_PCI_DEVICE = 34,
  GW_ATTRIBUTE_MEMORY_CLOCK_KHZ = 36,
  GW_ATTRIBUTE_MEMORY_BUS_WIDTH = 37,
  GW_ATTRIBUTE_L2_CACHE_SIZE = 38,
  GW_ATTRIBUTE_THREADS_PER_MULTIPROCESSOR = 39,
  GW_ATTRIBUTE_ASYNC_ENGINES = 40,
  GW_ATTRIBUTE_UNIFIED_ADDRESSING = 41,
  GW_ATTRIBUTE_TEXTURE_1D_LAYERED_WIDTH = 42,
  GW_ATTRIBUTE_TEXTURE_1D_LAYERED_LAYERS = 43,
  GW_ATTRIBUTE_TEXTURE_GATHER_WIDTH = 45,
  GW_ATTRIBUTE_TEXTURE_GATHER_HEIGHT = 46,
  GW_ATTRIBUTE_TEXTURE_3D_WIDTH_ALTERNATE = 47,
  GW_ATTRIBUTE_TEXTURE_3D_HEIGHT_ALTERNATE = 48,
  GW_ATTRIBUTE_TEXTURE_3D_DEPTH_ALTERNATE = 49,
  GW_ATTRIBUTE_PCI_DOMAIN = 50,
  GW_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT = 51,
  GW_ATTRIBUTE_TEXTURE_CUBEMAP_WIDTH = 52,
  GW_ATTRIBUTE_TEXTURE_CUBEMAP_LAYERED_WIDTH = 53,
  GW_ATTRIBUTE_TEXTURE_CUBEMAP_LAYERED_LAYERS = 54,
  GW_ATTRIBUTE_SURFACE_1D_WIDTH = 55,
  GW_ATTRIBUTE_SURFACE_2D_WIDTH = 56,
  GW_ATTRIBUTE_SURFACE_2D_HEIGHT = 57,
  GW_ATTRIBUTE_SURFACE_3D_WIDTH = 58,
  GW_ATTRIBUTE_SURFACE_3D_HEIGHT = 59,
  GW_ATTRIBUTE_SURFACE_3D_DEPTH = 60,
  GW_ATTRIBUTE_SURFACE_1D_LAYERED_WIDTH = 61,
  GW_ATTRIBUTE_SURFACE_1D_LAYERED_LAYERS = 62,
  GW_ATTRIBUTE_SURFACE_2D_LAYERED_WIDTH = 63,
  GW_ATTRIBUTE_SURFACE_2D_LAYERED_HEIGHT = 64,
  GW_ATTRIBUTE_SURFACE_2D_LAYERED_LAYERS = 65,
  GW_ATTRIBUTE_SURFACE_CUBEMAP_WIDTH = 66,
  GW_ATTRIBUTE_SURFACE_CUBEMAP_LAYERED_WIDTH = 67,
  GW_ATTRIBUTE_SURFACE_CUBEMAP_LAYERED_LAYERS = 68,
  GW_ATTRIBUTE_TEXTURE_1D_LINEAR_WIDTH = 69,
  GW_ATTRIBUTE_TEXTURE_2D_LINEAR_WIDTH = 70,
  GW_ATTRIBUTE_TEXTURE_2D_LINEAR_HEIGHT = 71,
  GW_ATTRIBUTE_TEXTURE_2D_LINEAR_PITCH = 72,
  GW_ATTRIBUTE_TEXTURE_2D_MIPMAP_WIDTH = 73,
  GW_ATTRIBUTE_TEXTURE_2D_MIPMAP_HEIGHT = 74,
  GW_ATTRIBUTE_COMPUTE_MAJOR = 75,
  GW_ATTRIBUTE_COMPUTE_MINOR = 76,
  GW_ATTRIBUTE_TEXTURE_1D_MIPMAP_WIDTH = 77,
  GW_ATTRIBUTE_SHARED_MEMORY_PER_MULTIPROCESSOR = 81,
  GW_ATTRIBUTE_REGISTERS_PER_MULTIPROCESSOR = 82,
  GW_ATTRIBUTE_SHARED_MEMORY_PER_BLOCK_OPT_IN = 97,
  GW_ATTRIBUTE_BLOCKS_PER_MULTIPROCESSOR = 106,
};

/** What can be set of a device, or read of its context. Below 1000 the numbers are CUlimit's. */
GW_ENUM(gw_device_option) {
  GW_OPTION_STACK_BYTES = 0,
  GW_OPTION_PRINTF_BYTES = 1,
  GW_OPTION_HEAP_BYTES = 2,
  GW_OPTION_SYNC_DEPTH = 3,
  GW_OPTION_PENDING_LAUNCHES = 4,
  GW_OPTION_L2_FETCH_BYTES = 5,
  GW_OPTION_PERSISTING_L2_BYTES = 6,
  GW_OPTION_CACHE_CONFIG = 1000, /**< A CUfunc_cache. */
  GW_OPTION_FLAGS = 1001,        /**< The primary context's CUctx_flags. */
  GW_OPTION_PROFILING = 1002,    /**< Only set: 1 starts a profiler's collection, and 0 stops it. */
  GW_OPTION_RESET_L2 = 1003,     /**< Only set, to any value: persisting cache lines become normal ones. */
  GW_OPTION_LAZY_LOADING = 1004, /**< Only read: a CUmoduleLoadingMode. */
  GW_OPTION_UUID_LOW = 1005,     /**< Only read: the UUID's first eight bytes, as a little-endian number. */
  GW_OPTION_UUID_HIGH = 1006,    /**< Only read: its last eight. */
};

/** What gw_kernel_info lacks. Below 1000 the numbers are CUfunction_attribute's. */
GW_ENUM(gw_kernel_attribute) {
  GW_KERNEL_CACHE_MODE_CA = 7,     /**< Only read. */
  GW_KERNEL_CARVEOUT = 9,          /**< The percentage of the L1 cache to use as shared memory, or -1. */
  GW_KERNEL_CLUSTER_REQUIRED = 10, /**< Only read. */
  GW_KERNEL_CLUSTER_WIDTH = 11,
  GW_KERNEL_CLUSTER_HEIGHT = 12,
  GW_KERNEL_CLUSTER_DEPTH = 13,
  GW_KERNEL_CLUSTER_NON_PORTABLE = 14,
  GW_KERNEL_CLUSTER_POLICY = 15,
  GW_KERNEL_CACHE_CONFIG = 1000, /**< Only set: a CUfunc_cache. */
};

/** The kinds of memory that Gangway allocates and accounts for. */
GW_ENUM(gw_memory) {
  GW_MEMORY_DEVICE = 0,
  GW_MEMORY_PINNED = 1, /**< Page-locked host memory, always mapped: kernels use it with no copy. */
  GW_MEMORY_ARRAY = 2,
};

GW_ENUM(gw_buffer_flags) {
  GW_BUFFER_ZEROED = 1,
  /** For gw_buffer_wrap with GW_MEMORY_PINNED: page-lock ordinary memory until disposal. */
  GW_BUFFER_REGISTER = 2,
};

GW_ENUM(gw_resident_flags) {
  GW_RESIDENT_ZERO_COPY = 1, /**< One copy, in pinned memory, that both sides use. */
  GW_RESIDENT_UNINITIALIZED = 2,
  /** Its user sets no status, so once the host pointer is out, each launch uploads unless the device is
     ahead. */
  GW_RESIDENT_ALIGNED_STORAGE = 4,
};

/** Which side of a resident array is behind. */
GW_ENUM(gw_resident_status) {
  GW_RESIDENT_NO_ACTION = 0,
  GW_RESIDENT_DEVICE_NEEDS_REFRESH = 1,
  GW_RESIDENT_HOST_NEEDS_REFRESH = 2,
};

GW_ENUM(gw_side) {
  GW_SIDE_HOST = 0,
  GW_SIDE_DEVICE = 1,
};

/** Ways to touch host memory. The first two are also the bits of a view's state word. */
GW_ENUM(gw_access) {
  GW_ACCESS_READ = 1,
  GW_ACCESS_WRITE = 2,
  /** The caller keeps the address. With GW_ACCESS_WRITE, this ends write tracking for good. */
  GW_ACCESS_KEEP = 4,
  /** The address goes into a view that keeps nothing alive, such as a Span; see GW_ABANDON_FORGOTTEN. */
  GW_ACCESS_UNCOUNTED = 8,
};

/** The type of one channel of a texel. */
GW_ENUM(gw_format) {
  GW_FORMAT_UINT8 = 1,
  GW_FORMAT_UINT16 = 2,
  GW_FORMAT_UINT32 = 3,
  GW_FORMAT_INT8 = 8,
  GW_FORMAT_INT16 = 9,
  GW_FORMAT_INT32 = 10,
  GW_FORMAT_HALF = 16,
  GW_FORMAT_FLOAT = 32,
};

GW_ENUM(gw_array_flags) {
  GW_ARRAY_LAYERED = 1,
  GW_ARRAY_SURFACE = 2, /**< Applies the surface limits. Surfaces work without it too. */
  GW_ARRAY_CUBEMAP = 4,
  GW_ARRAY_GATHER = 8,
};

GW_ENUM(gw_address_mode) {
  GW_ADDRESS_WRAP = 0,
  GW_ADDRESS_CLAMP = 1,
  GW_ADDRESS_MIRROR = 2,
  GW_ADDRESS_BORDER = 3,
};

GW_ENUM(gw_filter) {
  GW_FILTER_POINT = 0,
  GW_FILTER_LINEAR = 1,
};

GW_ENUM(gw_texture_flags) {
  /** Without it, 8 and 16-bit integers are read as floats in [0, 1] or [-1, 1]. */
  GW_TEXTURE_READ_AS_INTEGER = 1,
  GW_TEXTURE_NORMALIZED_COORDINATES = 2,
  GW_TEXTURE_SRGB = 16,
  GW_TEXTURE_NO_TRILINEAR_OPTIMIZATION = 32,
  GW_TEXTURE_SEAMLESS_CUBEMAP = 64,
};

/**
 * How a texture takes its array's texels, which must have the same size. Only a GPU decodes the compressed
 * formats, whose blocks are texels of two (BC1, BC4) or four 32-bit unsigned channels.
 */
GW_ENUM(gw_view_format) {
  GW_VIEW_SAME = 0,
  GW_VIEW_UINT8_X1 = 1,
  GW_VIEW_UINT8_X2 = 2,
  GW_VIEW_UINT8_X4 = 3,
  GW_VIEW_INT8_X1 = 4,
  GW_VIEW_INT8_X2 = 5,
  GW_VIEW_INT8_X4 = 6,
  GW_VIEW_UINT16_X1 = 7,
  GW_VIEW_UINT16_X2 = 8,
  GW_VIEW_UINT16_X4 = 9,
  GW_VIEW_INT16_X1 = 10,
  GW_VIEW_INT16_X2 = 11,
  GW_VIEW_INT16_X4 = 12,
  GW_VIEW_UINT32_X1 = 13,
  GW_VIEW_UINT32_X2 = 14,
  GW_VIEW_UINT32_X4 = 15,
  GW_VIEW_INT32_X1 = 16,
  GW_VIEW_INT32_X2 = 17,
  GW_VIEW_INT32_X4 = 18,
  GW_VIEW_HALF_X1 = 19,
  GW_VIEW_HALF_X2 = 20,
  GW_VIEW_HALF_X4 = 21,
  GW_VIEW_FLOAT_X1 = 22,
  GW_VIEW_FLOAT_X2 = 23,
  GW_VIEW_FLOAT_X4 = 24,
  GW_VIEW_BC1 = 25,
  GW_VIEW_BC2 = 26,
  GW_VIEW_BC3 = 27,
  GW_VIEW_BC4 = 28,
  GW_VIEW_SIGNED_BC4 = 29,
  GW_VIEW_BC5 = 30,
  GW_VIEW_SIGNED_BC5 = 31,
  GW_VIEW_BC6H = 32,
  GW_VIEW_SIGNED_BC6H = 33,
  GW_VIEW_BC7 = 34,
};

/** What CUDA does with an OpenGL object. At most one of the first two may be given. */
GW_ENUM(gw_graphics_flags) {
  GW_GRAPHICS_READ_ONLY = 1,
  GW_GRAPHICS_WRITE_DISCARD = 2, /**< It writes all of it, so a map need not keep what OpenGL has. */
  GW_GRAPHICS_SURFACE = 4,       /**< Of a texture: it makes surfaces of it. */
  GW_GRAPHICS_GATHER = 8,        /**< Of a texture: it gathers from it. */
};

GW_ENUM(gw_stream_flags) {
  GW_STREAM_NON_BLOCKING = 1, /**< Not ordered with the default stream. */
};

GW_ENUM(gw_event_flags) {
  GW_EVENT_BLOCKING = 1, /**< A waiting thread sleeps rather than spins. */
  GW_EVENT_NO_TIMING = 2,
};

GW_ENUM(gw_launch_flags) {
  GW_LAUNCH_COOPERATIVE = 1, /**< All blocks run at once. The host device can promise that of only one. */
};

/** What gw_stream_wait_value waits for. */
GW_ENUM(gw_comparison) {
  GW_WAIT_AT_LEAST = 0, /**< The word less the value, as a signed number, is not negative. */
  GW_WAIT_EQUAL = 1,
  GW_WAIT_AND = 2, /**< They share a set bit. */
  GW_WAIT_NOR = 3, /**< They share a clear bit. */
};

/** What a linker's input is. */
GW_ENUM(gw_linker_input) {
  GW_INPUT_CUBIN = 0,
  GW_INPUT_PTX = 1,
  GW_INPUT_FATBIN = 2,
  GW_INPUT_OBJECT = 3,
  GW_INPUT_LIBRARY = 4,
};

/** What the value of a gw_endpoint is. */
GW_ENUM(gw_endpoint_kind) {
  GW_ENDPOINT_OBJECT = 0,    /**< The handle of a buffer, an array or a resident array. */
  GW_ENDPOINT_HOST = 1,      /**< A host address. */
  GW_ENDPOINT_POINTER = 2,   /**< A CUdeviceptr. */
  GW_ENDPOINT_RAW_ARRAY = 3, /**< A CUarray. */
  GW_ENDPOINT_MOVABLE = 4,   /**< The address of a gw_movable. */
  GW_ENDPOINT_SPAN = 5,      /**< A host address that is done with on return, even if it is pinned. */
  GW_ENDPOINT_STACK = 6,     /**< The address of a gw_stack. */
};

/** How a gw_box gives its extent. */
GW_ENUM(gw_extent) {
  GW_EXTENT_BYTES = 0,       /**< Width, and both endpoints' x, count bytes. */
  GW_EXTENT_TEXELS = 1,      /**< They count texels of the array that takes part. */
  GW_EXTENT_SOURCE = 2,      /**< The whole source; width, height and depth are not read. */
  GW_EXTENT_DESTINATION = 3, /**< The whole destination, likewise. */
  GW_EXTENT_SHORTER = 4,     /**< The shorter of two runs of linear memory, likewise. */
};

GW_ENUM(gw_image_kind) {
  GW_IMAGE_BEST = 0, /**< The cubin if there is one, else the PTX. */
  GW_IMAGE_PTX = 1,
  GW_IMAGE_CUBIN = 2,
};

/**
 * What the value of a gw_argument is. A number (signed, unsigned or float) is converted to its
 * parameter's type if that keeps its value, and is refused if not. An integer parameter's sign is not
 * checked. For a struct, and for code with no types (a bare cubin), only the size is checked.
 */
GW_ENUM(gw_argument_kind) {
  GW_ARGUMENT_OBJECT = 0,           /**< A buffer, resident, surface or texture handle. */
  GW_ARGUMENT_READ_ONLY_OBJECT = 1, /**< The same, which the kernel does not write. */
  GW_ARGUMENT_SIGNED = 2,           /**< An int64_t. */
  GW_ARGUMENT_UNSIGNED = 3,         /**< A uint64_t. */
  GW_ARGUMENT_POINTER = 4,          /**< A CUdeviceptr. */
  GW_ARGUMENT_BITS = 5,             /**< The low `size` bytes, never converted: a raw surface or texture. */
  GW_ARGUMENT_BYTES = 6,            /**< The address of `size` bytes: a struct. */
  GW_ARGUMENT_FLOAT = 7,            /**< The low `size` bytes are a half (2), a float (4) or a double (8). */
  /** Alone, for all parameters: the address of an array of their addresses, as cuLaunchKernel takes. */
  GW_ARGUMENT_ADDRESSES = 8,
};

/** Whether a stream is being captured. The numbers are the driver's. */
GW_ENUM(gw_capture_status) {
  GW_CAPTURE_NONE = 0,
  GW_CAPTURE_ACTIVE = 1,
  GW_CAPTURE_INVALIDATED = 2, /**< It gives no graph, and must still be ended. */
};

/** What a graph's node does. The numbers are the driver's. */
GW_ENUM(gw_node_kind) {
  GW_NODE_KERNEL = 0,
  GW_NODE_COPY = 1,
  GW_NODE_FILL = 2,
  GW_NODE_CHILD = 4, /**< The work of another graph, as it was when the node was made. */
  GW_NODE_EMPTY = 5,
};

/** The element type of a file or a tensor. */
GW_ENUM(gw_element) {
  GW_ELEMENT_BOOL = 1,
  GW_ELEMENT_INT8 = 2,
  GW_ELEMENT_UINT8 = 3,
  GW_ELEMENT_INT16 = 4,
  GW_ELEMENT_UINT16 = 5,
  GW_ELEMENT_INT32 = 6,
  GW_ELEMENT_UINT32 = 7,
  GW_ELEMENT_INT64 = 8,
  GW_ELEMENT_UINT64 = 9,
  GW_ELEMENT_FLOAT16 = 10,
  GW_ELEMENT_FLOAT32 = 11,
  GW_ELEMENT_FLOAT64 = 12,
  GW_ELEMENT_COMPLEX64 = 13,
  GW_ELEMENT_COMPLEX128 = 14,
  GW_ELEMENT_BFLOAT16 = 15, /**< Not for .npy files, which have no such type. */
};

#endif
