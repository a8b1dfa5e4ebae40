sources = files(
  'decisions.cpp',
  'entries.cpp',
  'listing.cpp',
  'presentation.cpp',
  'provenance.cpp',
)
