# One header a concept. What a system or a processor does its own way is in its folder.
windows = host_machine.system() == 'windows'
system_folder = windows ? 'windows' : 'posix'
processors = {'x86_64': 'x64', 'aarch64': 'arm64'}
if host_machine.cpu_family() not in processors
  error('Gangway runs on x64 and arm64, not on', host_machine.cpu_family())
endif
processor = processors[host_machine.cpu_family()]
# As .NET spells it.
platform_name = (windows ? 'win-' : 'linux-') + processor

platform_sources = files('folders.cpp', processor / 'processor.cpp')
foreach concept : [
  'compiler',
  'data_file',
  'fiber',
  'folders',
  'library',
  'locale',
  'pages',
  'sleep',
  'subprocess',
  'system',
  'toolkit',
]
  platform_sources += files(system_folder / concept + '.cpp')
endforeach
