sources = files(
  'apply.cpp',
  'backlog.cpp',
  'bucket_notes.cpp',
  'catalog.cpp',
  'change.cpp',
  'check.cpp',
  'checkpoint.cpp',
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
  'holds.cpp',
  'integrate_by_model.cpp',
  'ledger.cpp',
  'moving.cpp',
  'placement.cpp',
  'proposal.cpp',
  'redo.cpp',
  'report.cpp',
  'reshape.cpp',
  'source.cpp',
  'tagging.cpp',
  'unit.cpp',
)

prompts = []
foreach task : ['extract', 'integrate', 'split', 'tag']
  prompts += files('prompts' / task + '.json', 'prompts' / task + '.txt')
endforeach
sources += custom_target(input: prompts, output: ['prompts.hpp', 'prompts.cpp'], command: embed)
