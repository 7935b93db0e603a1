subdir('emulator')
subdir('exchange')

core_include = include_directories('.')
core_args = ['-ffile-prefix-map=@0@/='.format(meson.project_source_root())]
core_deps = [dependency('threads'), cpp.find_library('dl', required: false)]
core_sources = emulator_sources + exchange_sources + files(
  'device/device.cpp',
  'host/attributes.cpp',
  'host/host_device.cpp',
  'host/scheduler.cpp',
  'launch/arguments.cpp',
  'launch/kernel.cpp',
  'launch/module.cpp',
  'launch/parameters.cpp',
  'launch/program.cpp',
  'launch/ptx.cpp',
  'memory/address_map.cpp',
  'memory/array.cpp',
  'memory/block.cpp',
  'memory/buffer.cpp',
  'memory/dirty_map.cpp',
  'memory/pool.cpp',
  'memory/resident.cpp',
  'memory/texture.cpp',
  'platform/library.cpp',
  'platform/pages.cpp',
  'platform/system.cpp',
  'runtime/context.cpp',
  'runtime/devices.cpp',
  'runtime/object.cpp',
  'runtime/raw_map.cpp',
  'runtime/reaper.cpp',
  'runtime/resource.cpp',
  'runtime/spared.cpp',
  'runtime/stream.cpp',
  'runtime/timeline.cpp',
  'runtime/usage.cpp',
  'services/parallel.cpp',
  'services/settings.cpp',
  'services/trace.cpp',
  'services/workers.cpp',
  'support/error.cpp',
  'support/log.cpp',
  'support/number.cpp',
  'transfer/fill.cpp',
  'transfer/lanes.cpp',
  'transfer/route.cpp',
  'transfer/side.cpp',
  'transfer/staging.cpp',
)

subdir('cuda')
