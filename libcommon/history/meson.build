sources = files(
  'diff.cpp',
  'follow.cpp',
  'git.cpp',
  'history.cpp',
  'holds.cpp',
  'log.cpp',
  'moved_source.cpp',
  'record.cpp',
  'repository.cpp',
  'rewrite.cpp',
  'shared.cpp',
  'trees.cpp',
)
