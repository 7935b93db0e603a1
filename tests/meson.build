catch2 = dependency('catch2-with-main', version: '>=3', required: get_option('tests'), disabler: true, include_type: 'system')

subdir('capi')
subdir('abi')
subdir('core')
subdir('kernels')
subdir('cpp')
subdir('csharp')
subdir('java')
