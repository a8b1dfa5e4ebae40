sources = files(
  'read.cpp',
)
