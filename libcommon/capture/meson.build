sources = files(
  'daily_note.cpp',
  'echoes.cpp',
  'flush.cpp',
  'inert.cpp',
  'keeping.cpp',
  'rules.cpp',
  'session_writer.cpp',
)
