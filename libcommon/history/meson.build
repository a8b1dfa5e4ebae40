sources = files(
  'diff.cpp',
  'git.cpp',
  'history.cpp',
  'repository.cpp',
)
