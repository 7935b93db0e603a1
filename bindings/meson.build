swig_api = files('swig/api.i')

subdir('cpp')
if not meson.is_subproject()
  subdir('csharp')
  subdir('java')
endif
