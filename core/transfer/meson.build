transfer_sources = files(
  'chunks.cpp',
  'fill.cpp',
  'movable.cpp',
  'operand.cpp',
  'resident_ends.cpp',
  'route.cpp',
  'staging.cpp',
  'transfer.cpp',
)
