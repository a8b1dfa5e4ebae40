sources = files(
  'bucket.cpp',
  'digest.cpp',
  'digest_note.cpp',
  'paraphrase.cpp',
  'replay.cpp',
  'statement.cpp',
  'status.cpp',
  'table.cpp',
  'traits.cpp',
)
