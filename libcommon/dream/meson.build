sources = files(
  'backlog.cpp',
  'catalog.cpp',
  'dream.cpp',
  'report.cpp',
)
