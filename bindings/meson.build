swig_api = files('swig/api.i')

subdir('cpp')
subdir('csharp')
subdir('java')
