sources = files(
  'digest.cpp',
  'digest_note.cpp',
  'quotes.cpp',
  'replay.cpp',
  'statement.cpp',
)
