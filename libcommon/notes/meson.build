sources = files(
  'copies.cpp',
  'dialect.cpp',
  'editor.cpp',
  'html.cpp',
  'listing.cpp',
  'move.cpp',
  'paths.cpp',
  'projects.cpp',
  'read.cpp',
  'relinking.cpp',
  'write.cpp',
)
