sources = files(
  'host_memory.cpp',
  'import.cpp',
  'sources.cpp',
)
