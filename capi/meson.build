public_headers = files(
  'include/gangway/array.h',
  'include/gangway/base.h',
  'include/gangway/buffer.h',
  'include/gangway/copy.h',
  'include/gangway/device.h',
  'include/gangway/dlpack.h',
  'include/gangway/error.h',
  'include/gangway/event.h',
  'include/gangway/gangway.h',
  'include/gangway/handle.h',
  'include/gangway/kernel.h',
  'include/gangway/library.h',
  'include/gangway/memory.h',
  'include/gangway/module.h',
  'include/gangway/npy.h',
  'include/gangway/program.h',
  'include/gangway/resident.h',
  'include/gangway/stream.h',
  'include/gangway/surface.h',
  'include/gangway/texture.h',
  'include/gangway/values.h',
  'include/gangway/view.h',
)
install_headers(public_headers, subdir: 'gangway')

libgangway = shared_library('gangway', 'library.cpp', soversion: 0, version: meson.project_version())
gangway_dep = declare_dependency(link_with: libgangway, include_directories: public_include)
