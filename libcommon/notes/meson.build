sources = files(
  'editor.cpp',
  'listing.cpp',
  'move.cpp',
  'paths.cpp',
  'read.cpp',
  'write.cpp',
)
