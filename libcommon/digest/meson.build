sources = files(
  'digest.cpp',
  'digest_note.cpp',
  'replay.cpp',
  'statement.cpp',
)
