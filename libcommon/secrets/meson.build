sources = files(
  'redaction.cpp',
)
