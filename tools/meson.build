gangway_info = executable(
  'gangway-info',
  'gangway-info.c',
  dependencies: gangway_dep,
  link_args: self_contained,
  install: true,
  install_rpath: '$ORIGIN' / '..' / get_option('libdir'),
)
