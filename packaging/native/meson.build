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
