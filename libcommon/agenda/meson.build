sources = files(
  'agenda.cpp',
  'answers.cpp',
  'interest.cpp',
  'interests_file.cpp',
  'topics.cpp',
)
