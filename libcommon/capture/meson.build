sources = files(
  'daily_note.cpp',
  'echoes.cpp',
  'flush.cpp',
  'inert.cpp',
  'session_writer.cpp',
)
