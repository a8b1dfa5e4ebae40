sources = files(
  'conflict_copies.cpp',
  'files.cpp',
  'forgetting.cpp',
  'gather.cpp',
  'insist.cpp',
  'notes.cpp',
  'remote.cpp',
  'sync.cpp',
)
