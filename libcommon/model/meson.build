sources = files(
  'command.cpp',
  'embeddings.cpp',
  'endpoint.cpp',
  'engine.cpp',
  'http.cpp',
  'model.cpp',
  'openai.cpp',
  'schema.cpp',
)
