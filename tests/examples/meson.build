test('c-quick-start', c_quick_start, suite: 'native')
test('manual', numpy_python, args: files('quoted_code.py'), suite: 'toolchain')

foreach language : ['c', 'csharp', 'java']
  if is_variable(language + '_demo')
    test(
      'demo-' + language,
      numpy_python,
      args: [files('demos.py'), meson.project_build_root() / 'examples' / language / 'demo'],
      depends: get_variable(language + '_demo'),
      suite: 'python',
      timeout: 120,
    )
  endif
endforeach
