sources = files(
  'filter.cpp',
  'matching.cpp',
  'presentation.cpp',
  'query.cpp',
  'ranking.cpp',
  'search.cpp',
)
