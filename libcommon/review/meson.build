sources = files(
  'decisions.cpp',
  'entries.cpp',
  'listing.cpp',
  'masking.cpp',
  'presentation.cpp',
  'provenance.cpp',
  'undo.cpp',
)
