sources = files(
  'by_model.cpp',
  'extractive.cpp',
  'intake.cpp',
  'inventory.cpp',
  'orphans.cpp',
  'profile.cpp',
  'resource_note.cpp',
  'result.cpp',
  'scan.cpp',
  'watch.cpp',
)

sources += custom_target(
  input: ['prompts/document.json', 'prompts/document.txt', 'prompts/image.txt'],
  output: ['prompts.hpp', 'prompts.cpp'],
  command: embed,
)
