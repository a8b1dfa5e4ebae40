sources = files(
  'audit.cpp',
  'drawing.cpp',
  'links.cpp',
  'traverse.cpp',
)
