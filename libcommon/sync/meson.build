sources = files(
  'conflict_copies.cpp',
  'files.cpp',
  'force_apply.cpp',
  'forgetting.cpp',
  'gather.cpp',
  'notes.cpp',
  'outgoing.cpp',
  'remote.cpp',
  'report.cpp',
  'sync.cpp',
)
