subdir('c')
subdir('csharp')
subdir('java')
subdir('render')
