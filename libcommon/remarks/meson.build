sources = files(
  'classifier.cpp',
  'episodes.cpp',
  'features.cpp',
  'loose_ends.cpp',
  'remarks.cpp',
  'trimming.cpp',
)

examples = files(
  'examples/chat-assistant.tsv',
  'examples/chat-chinese.tsv',
  'examples/chat-office.tsv',
  'examples/chat-people.tsv',
  'examples/reply-chinese.tsv',
  'examples/reply-english.tsv',
  'examples/work-chinese.tsv',
  'examples/work-prompts.tsv',
  'examples/work-specs.tsv',
)
trainer = executable('train', 'train.cpp', 'features.cpp', dependencies: up_to['grammar'], build_by_default: false)
weights = custom_target(input: examples, output: 'weights.bin', command: [trainer, '@OUTPUT@', '@INPUT@'])
sources += custom_target(input: weights, output: ['weight_rows.hpp', 'weight_rows.cpp'], command: embed)
run_target('check-examples', command: [trainer, '--check', examples])
