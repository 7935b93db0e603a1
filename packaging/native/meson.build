meson.override_dependency('gangway', gangway_cpp_dep)

# The installed files find the prefix from where they lie, so that an unpacked archive works anywhere.
libdir = get_option('libdir')
up = []
foreach _ : libdir.split('/')
  up += '..'
endforeach
install_paths = {
  'version': meson.project_version(),
  'libdir': libdir,
  'name': library_name,
  'library': (windows ? get_option('bindir') : libdir) / import('fs').name(libgangway.full_path()),
  'includedir': get_option('includedir'),
  'libdir_to_prefix': '/'.join(up),
}

foreach name, folder : {
  'gangway.pc': 'pkgconfig',
  'gangwayConfig.cmake': 'cmake/gangway',
  'gangwayConfigVersion.cmake': 'cmake/gangway',
}
  configure_file(input: name + '.in', output: name, configuration: install_paths, install_dir: libdir / folder)
endforeach
install_data(meson.project_source_root() / 'LICENSE', install_dir: get_option('datadir') / 'doc' / 'gangway')

# Tells the packaging scripts what this build is for.
configure_file(output: 'platform', command: ['echo', platform_name], capture: true)
configure_file(output: 'strip', command: ['echo', find_program('strip').full_path()], capture: true)
