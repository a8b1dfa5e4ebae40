sources = files(
  'chinese.cpp',
  'classify.cpp',
  'course.cpp',
  'cues.cpp',
  'dates.cpp',
  'deadline.cpp',
  'english.cpp',
  'figures.cpp',
  'lexicon.cpp',
  'loose_ends.cpp',
  'numbers.cpp',
  'people.cpp',
  'phrases.cpp',
  'redaction.cpp',
  'remarks.cpp',
  'sentences.cpp',
  'stem.cpp',
  'tokens.cpp',
  'topics.cpp',
  'word.cpp',
  'word_set.cpp',
  'wording.cpp',
)

lexicon = custom_target(
  output: 'lexicon.txt',
  command: [python, files('../../build-aux/lexicon.py'), get_option('wordnet'), get_option('jieba'), '@OUTPUT@'],
)
sources += custom_target(input: lexicon, output: ['lexicon_text.hpp', 'lexicon_text.cpp'], command: embed)
