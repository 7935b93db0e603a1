if get_option('b_sanitize') == 'none'
  test(
    'native-package',
    python,
    args: [files('install_test.py'), meson.project_source_root(), meson.project_build_root()],
    depends: [libgangway, gangway_info],
    suite: 'toolchain',
    timeout: 300,
  )
endif
