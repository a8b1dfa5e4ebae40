sources = files(
  'audit.cpp',
  'drawing.cpp',
  'links.cpp',
  'tags.cpp',
  'traverse.cpp',
)
