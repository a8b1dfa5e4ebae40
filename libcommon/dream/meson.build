sources = files(
  'apply.cpp',
  'change.cpp',
  'check.cpp',
  'checkpoint.cpp',
  'digest_note.cpp',
  'draft.cpp',
  'dream.cpp',
  'editing.cpp',
  'extract_by_model.cpp',
  'extractive/extract.cpp',
  'extractive/headings.cpp',
  'extractive/integrate.cpp',
  'extractive/mentions.cpp',
  'extractive/revision.cpp',
  'extractive/subjects.cpp',
  'fields.cpp',
  'integrate_by_model.cpp',
  'ledger.cpp',
  'placement.cpp',
  'report.cpp',
  'source.cpp',
  'statement.cpp',
  'tagging.cpp',
  'unit.cpp',
)

prompts = []
foreach task : ['extract', 'integrate', 'tag']
  prompts += files('prompts' / task + '.json', 'prompts' / task + '.txt')
endforeach
sources += custom_target(input: prompts, output: ['prompts.hpp', 'prompts.cpp'], command: embed)
