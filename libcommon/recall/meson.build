sources = files(
  'brief.cpp',
  'context.cpp',
  'hit_filter.cpp',
  'recall.cpp',
  'relevance.cpp',
)
