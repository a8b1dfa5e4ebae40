sources = files(
  'attachments.cpp',
  'audit.cpp',
  'drawing.cpp',
  'links.cpp',
  'tags.cpp',
  'traverse.cpp',
)
