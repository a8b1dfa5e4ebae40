sources = files(
  'checks.cpp',
  'labelled.cpp',
  'redaction.cpp',
  'seen.cpp',
  'shapes.cpp',
)
sources += custom_target(input: 'shapes.txt', output: ['shape_text.hpp', 'shape_text.cpp'], command: embed)
