platform_sources = files(
  'data_file.cpp',
  'fiber.cpp',
  'folders.cpp',
  'library.cpp',
  'pages.cpp',
  'subprocess.cpp',
  'system.cpp',
)
