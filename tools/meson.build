gangway_info = executable(
  'gangway-info',
  'gangway-info.c',
  dependencies: gangway_dep,
  link_args: self_contained,
  install: true,
  install_rpath: '$ORIGIN' / '..' / get_option('libdir'),
)

configure_file(
  input: 'gangway-spark-gpus',
  output: 'gangway-spark-gpus',
  copy: true,
  install: host_machine.system() == 'linux',
  install_dir: get_option('bindir'),
)
