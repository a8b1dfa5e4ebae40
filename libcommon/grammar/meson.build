sources = files(
  'backing.cpp',
  'change_words.cpp',
  'chinese.cpp',
  'claim.cpp',
  'clause.cpp',
  'cues.cpp',
  'english.cpp',
  'framing.cpp',
  'lexicon.cpp',
  'people.cpp',
  'phrases.cpp',
  'topics.cpp',
  'word.cpp',
)

lexicon = custom_target(
  output: 'lexicon.txt',
  command: [python, files('../../build-aux/lexicon.py'), get_option('wordnet'), get_option('jieba'), '@OUTPUT@'],
)
sources += custom_target(input: lexicon, output: ['lexicon_text.hpp', 'lexicon_text.cpp'], command: embed)
