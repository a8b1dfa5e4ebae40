sources = files(
  'asker.cpp',
  'save.cpp',
)
