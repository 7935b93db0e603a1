exchange_sources = files('npy.cpp', 'npy_format.cpp', 'roles.cpp', 'typed_fill.cpp')

# A header alone, with no pkg-config file.
has_dlpack = cpp.has_header_symbol('dlpack/dlpack.h', 'DLPACK_FLAG_BITMASK_IS_COPIED', required: get_option('dlpack'))
if has_dlpack
  exchange_sources += files('dlpack.cpp', 'sharing.cpp', 'tensor.cpp')
endif
