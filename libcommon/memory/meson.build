sources = files(
  'by_model.cpp',
  'daily_note.cpp',
  'extractive.cpp',
  'inert.cpp',
  'memory.cpp',
  'session_writer.cpp',
)

sources += custom_target(
  input: ['prompts/write-up.json', 'prompts/write-up.txt'],
  output: ['prompts.hpp', 'prompts.cpp'],
  command: embed,
)
