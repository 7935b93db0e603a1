fake_cuda = shared_library('cuda', 'cuda.cpp', soversion: 1, dependencies: cuda_headers, override_options: ['optimization=1'])
fakes = [fake_cuda]
foreach major : [12, 13]
  fakes += shared_module(
    'libnvrtc.so',
    'nvrtc.cpp',
    name_prefix: '',
    name_suffix: major.to_string(),
    cpp_args: f'-DFAKE_MAJOR=@major@',
    link_args: f'-Wl,-soname,libnvrtc.so.@major@',
    link_with: fake_cuda,
    dependencies: cuda_headers,
  )
endforeach

# Meson puts the folder of a library that a test depends on into its LD_LIBRARY_PATH, where the fake would
# hide a real driver. So tests depend on this instead.
fakes = custom_target(output: 'built', command: ['touch', '@OUTPUT@'], depends: fakes, build_by_default: true)
fake_driver_folder = meson.current_build_dir()
