sources = files(
  'filter.cpp',
  'hit_reader.cpp',
  'link_gains.cpp',
  'matching.cpp',
  'presentation.cpp',
  'query.cpp',
  'ranking.cpp',
  'search.cpp',
  'similarity.cpp',
)
