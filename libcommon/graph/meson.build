sources = files(
  'drawing.cpp',
  'links.cpp',
  'traverse.cpp',
)
