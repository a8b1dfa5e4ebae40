sources = files(
  'brief.cpp',
  'context.cpp',
  'handover.cpp',
  'hit_filter.cpp',
  'past_work.cpp',
  'recall.cpp',
  'relevance.cpp',
  'rules.cpp',
)
