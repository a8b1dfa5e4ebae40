sources = files(
  'import.cpp',
  'sources.cpp',
)
