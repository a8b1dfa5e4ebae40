sources = files(
  'bucket.cpp',
  'digest.cpp',
  'digest_note.cpp',
  'paraphrase.cpp',
  'replay.cpp',
  'rule_lists.cpp',
  'statement.cpp',
  'status.cpp',
  'table.cpp',
  'traits.cpp',
)
