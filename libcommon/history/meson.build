sources = files(
  'diff.cpp',
  'git.cpp',
  'history.cpp',
  'log.cpp',
  'repository.cpp',
  'rewrite.cpp',
)
