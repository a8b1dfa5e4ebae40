sources = files(
  'filter.cpp',
  'hit_reader.cpp',
  'matching.cpp',
  'presentation.cpp',
  'query.cpp',
  'ranking.cpp',
  'search.cpp',
  'similarity.cpp',
)
