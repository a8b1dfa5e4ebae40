sources = files(
  'backlog.cpp',
  'catalog.cpp',
  'dream.cpp',
  'report.cpp',
  'split.cpp',
  'tagging.cpp',
)
