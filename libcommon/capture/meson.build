sources = files(
  'daily_note.cpp',
  'flush.cpp',
  'inert.cpp',
  'session_writer.cpp',
)
