sources = files(
  'dot.cpp',
  'embedding.cpp',
  'store.cpp',
)
