subdir('c')
subdir('csharp')
subdir('java')
