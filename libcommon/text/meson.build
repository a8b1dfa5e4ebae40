sources = files(
  'dates.cpp',
  'deadline.cpp',
  'figures.cpp',
  'languages.cpp',
  'numbers.cpp',
  'sentences.cpp',
  'stem.cpp',
  'tokens.cpp',
  'word_run.cpp',
  'word_set.cpp',
  'wording.cpp',
)
sources += custom_target(input: 'languages.txt', output: ['language_table.hpp', 'language_table.cpp'], command: embed)
