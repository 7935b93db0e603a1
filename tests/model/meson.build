model_test = executable(
  'model_test',
  'main.cpp',
  'memories.cpp',
  'program.cpp',
  dependencies: [test_support_dep, dependency('dl')],
  override_options: ['optimization=1', 'unity=on'],
)
test('model', model_test, env: {'GANGWAY_HOST_DEVICES': '2'}, suite: 'native', timeout: 900)

# The same through the CUDA device, on any machine.
if is_variable('fake_driver')
  test(
    'model-fake-driver',
    model_test,
    env: fake_driver + {'GANGWAY_MODEL_ON_FAKE': '1'},
    depends: fakes,
    suite: 'native',
    timeout: 900,
  )
endif
