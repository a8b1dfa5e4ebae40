sources = files(
  'host_memory.cpp',
  'import.cpp',
  'sources.cpp',
  'zstd_stream.cpp',
)
