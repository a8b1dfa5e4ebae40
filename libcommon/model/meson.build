sources = files(
  'command.cpp',
  'engine.cpp',
  'http.cpp',
  'model.cpp',
  'openai.cpp',
  'schema.cpp',
)
