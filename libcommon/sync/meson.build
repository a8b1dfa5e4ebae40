sources = files(
  'conflict_copies.cpp',
  'files.cpp',
  'forgetting.cpp',
  'gather.cpp',
  'insist.cpp',
  'notes.cpp',
  'remote.cpp',
  'report.cpp',
  'sync.cpp',
)
