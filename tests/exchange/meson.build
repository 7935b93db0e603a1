test(
  'exchange',
  executable(
    'exchange_test',
    ['foreign_test.cpp'] + (has_dlpack ? ['tensor_test.cpp'] : []),
    dependencies: [test_support_dep, cpp.find_library('dl', required: false)],
    override_options: ['optimization=0', 'unity=on'],
  ),
  args: has_dlpack ? [] : '--allow-running-no-tests',  # What remains needs a GPU.
  suite: 'native',
  timeout: 120,
)

python = import('python').find_installation('python3', modules: ['numpy'], required: get_option('tests'), disabler: true)
python_tests = {'npy': files('npy_test.py'), 'npy-shapes': files('npy_shapes_test.py')}
if has_dlpack
  python_tests += {
    'dlpack-numpy': files('numpy_dlpack_test.py'),
    'dlpack-torch': [files('gpu_dlpack_test.py'), 'torch'],
    'dlpack-cupy': [files('gpu_dlpack_test.py'), 'cupy'],
    'dlpack-jax': [files('gpu_dlpack_test.py'), 'jax'],
  }
endif
foreach name, arguments : python_tests
  test(
    name,
    python,
    args: arguments,
    env: {
      'GANGWAY_LIBRARY': libgangway.full_path(),
      'PYTHONPATH': meson.current_source_dir(),
      'PYTHONDONTWRITEBYTECODE': '1',
    },
    depends: libgangway,
    suite: 'python',
    timeout: 180,
  )
endforeach
