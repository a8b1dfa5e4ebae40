sources = files(
  'builtin/claim.cpp',
  'builtin/extract.cpp',
  'builtin/headings.cpp',
  'builtin/integrate.cpp',
  'builtin/mentions.cpp',
  'builtin/subjects.cpp',
  'builtin/write_up.cpp',
  'engine.cpp',
  'model/extract.cpp',
  'model/integrate.cpp',
  'model/write_up.cpp',
  'proposal.cpp',
  'reshape.cpp',
  'tagging.cpp',
)

prompts = []
foreach task : ['extract', 'integrate', 'split', 'tag', 'write-up']
  prompts += files('prompts' / task + '.json', 'prompts' / task + '.txt')
endforeach
sources += custom_target(input: prompts, output: ['prompts.hpp', 'prompts.cpp'], command: embed)
