sources = files(
  'diff.cpp',
  'git.cpp',
  'history.cpp',
  'holds.cpp',
  'log.cpp',
  'record.cpp',
  'repository.cpp',
  'rewrite.cpp',
  'trees.cpp',
)
