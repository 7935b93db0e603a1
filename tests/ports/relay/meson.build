# Windows programs and DLLs that stand in for those of NVIDIA and GCC under Wine, by calling Linux's.
add_languages('c', native: true)
shared_module('linux_bridge', 'bridge_linux.c', name_prefix: '', native: true)
custom_target(
  input: shared_module('unmarked', 'bridge_windows.c', link_args: '-lntdll'),
  output: 'linux_bridge.dll',
  command: [find_program('builtin.sh'), '@INPUT@', '@OUTPUT@'],
  build_by_default: true,
)
bridge = declare_dependency(sources: 'bridge_windows.c', link_args: '-lntdll')
quick = ['optimization=0']

executable(
  'c++',
  'compiler.cpp',
  cpp_args: '-DCOMPILER="@0@"'.format(cpp.cmd_array()[-1]),
  link_args: '-municode',
  dependencies: bridge,
  override_options: quick,
)
foreach name, parts : {
  'nvcuda': ['driver.cpp', 'libcuda.so.1'],
  'nvrtc64_120_0': ['nvrtc.cpp', 'libnvrtc.so.12'],
  'nvrtc64_130_0': ['nvrtc.cpp', 'libnvrtc.so.13'],
}
  shared_module(
    name,
    parts[0],
    name_prefix: '',
    cpp_args: '-DLIBRARY="@0@"'.format(parts[1]),
    dependencies: bridge,
    override_options: quick,
  )
endforeach

shared_module('client', 'client.c', name_prefix: '')
shared_module('other_version', '../../csharp/other_version.c', name_prefix: '', include_directories: public_include)
