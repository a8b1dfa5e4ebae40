sources = files(
  'copies.cpp',
  'editor.cpp',
  'html.cpp',
  'listing.cpp',
  'move.cpp',
  'paths.cpp',
  'read.cpp',
  'write.cpp',
)
