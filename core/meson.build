subdir('emulator')
subdir('exchange')
subdir('launch')
subdir('opengl')
subdir('platform')
subdir('transfer')

core_include = include_directories('.')
core_args = ['-ffile-prefix-map=@0@/='.format(meson.project_source_root())]
core_deps = [dependency('threads'), cpp.find_library('dl', required: false)]
core_sources = emulator_sources + exchange_sources + launch_sources + opengl_sources + platform_sources + transfer_sources + files(
  'device/device.cpp',
  'graph/graph.cpp',
  'host/arrays.cpp',
  'host/attributes.cpp',
  'host/graphs.cpp',
  'host/host_device.cpp',
  'host/kernels.cpp',
  'host/options.cpp',
  'host/scheduler.cpp',
  'memory/address_map.cpp',
  'memory/array.cpp',
  'memory/backing.cpp',
  'memory/block.cpp',
  'memory/buffer.cpp',
  'memory/dirty_map.cpp',
  'memory/mipmap.cpp',
  'memory/resident.cpp',
  'memory/slabs.cpp',
  'memory/texture.cpp',
  'runtime/captures.cpp',
  'runtime/context.cpp',
  'runtime/devices.cpp',
  'runtime/disposal.cpp',
  'runtime/event.cpp',
  'runtime/fence.cpp',
  'runtime/mark.cpp',
  'runtime/object.cpp',
  'runtime/peers.cpp',
  'runtime/pool.cpp',
  'runtime/raw_map.cpp',
  'runtime/release_queue.cpp',
  'runtime/resource.cpp',
  'runtime/spared.cpp',
  'runtime/step.cpp',
  'runtime/stream.cpp',
  'runtime/submission.cpp',
  'runtime/surplus.cpp',
  'runtime/usage.cpp',
  'runtime/watcher.cpp',
  'services/parallel.cpp',
  'services/settings.cpp',
  'services/trace.cpp',
  'services/workers.cpp',
  'support/error.cpp',
  'support/log.cpp',
  'support/number.cpp',
)

subdir('cuda')
