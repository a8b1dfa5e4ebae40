sources = files(
  'by_model.cpp',
  'findings.cpp',
  'gist.cpp',
  'jottings.cpp',
  'refresh.cpp',
  'subjects.cpp',
)

sources += custom_target(
  input: ['prompts/topics.json', 'prompts/topics.txt'],
  output: ['prompts.hpp', 'prompts.cpp'],
  command: embed,
)
