transfer_sources = files(
  'fill.cpp',
  'lanes.cpp',
  'operand.cpp',
  'route.cpp',
  'staging.cpp',
  'transfer.cpp',
)
