sources = files(
  'catalogue.cpp',
  'dot.cpp',
  'embedder.cpp',
  'embedding.cpp',
  'local_embedder.cpp',
  'local_model.cpp',
  'meanings.cpp',
  'store.cpp',
  'watching.cpp',
)
