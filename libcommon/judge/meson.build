sources = files(
  'builtin/extract.cpp',
  'builtin/filing.cpp',
  'builtin/headings.cpp',
  'builtin/integrate.cpp',
  'builtin/mentions.cpp',
  'builtin/reading.cpp',
  'builtin/relations.cpp',
  'builtin/subjects.cpp',
  'builtin/upkeep.cpp',
  'builtin/write_up.cpp',
  'engine.cpp',
  'merge.cpp',
  'model/extract.cpp',
  'model/integrate.cpp',
  'model/upkeep.cpp',
  'model/write_up.cpp',
)

prompts = []
foreach task : ['extract', 'integrate', 'split', 'tag', 'write-up']
  prompts += files('prompts' / task + '.json', 'prompts' / task + '.txt')
endforeach
sources += custom_target(input: prompts, output: ['prompts.hpp', 'prompts.cpp'], command: embed)
