catch2 = dependency('catch2-with-main', version: '>=3', required: get_option('tests'), disabler: true, include_type: 'system')

numpy_python = import('python').find_installation('python3', modules: ['numpy'], required: get_option('tests'), disabler: true)

subdir('support')
subdir('capi')
subdir('abi')
subdir('core')
subdir('driver')
subdir('kernels')
subdir('cpp')
subdir('csharp')
subdir('java')
subdir('examples')
