cpp_headers = files(
  'include/gangway/check.hpp',
  'include/gangway/cuda_dynarray.hpp',
  'include/gangway/cuda_ptr.hpp',
  'include/gangway/element.hpp',
  'include/gangway/npy.hpp',
  'include/gangway/syten.hpp',
)
install_headers(cpp_headers, subdir: 'gangway')

gangway_cpp_dep = declare_dependency(dependencies: gangway_dep, include_directories: 'include')
