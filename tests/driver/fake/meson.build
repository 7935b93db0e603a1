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

fake_driver_folder = meson.current_build_dir()
