sources = files(
  'dates.cpp',
  'deadline.cpp',
  'figures.cpp',
  'numbers.cpp',
  'sentences.cpp',
  'stem.cpp',
  'tokens.cpp',
  'word_run.cpp',
  'word_set.cpp',
  'wording.cpp',
)
