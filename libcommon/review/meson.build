sources = files(
  'decisions.cpp',
  'entries.cpp',
  'moved_source.cpp',
  'presentation.cpp',
  'provenance.cpp',
)
