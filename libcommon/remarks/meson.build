sources = files(
  'classifier.cpp',
  'episodes.cpp',
  'features.cpp',
  'instructions.cpp',
  'loose_ends.cpp',
  'remarks.cpp',
  'trimming.cpp',
  'weighing.cpp',
)

examples = files(
  'examples/chat-assistant.tsv',
  'examples/chat-casual.tsv',
  'examples/chat-chinese.tsv',
  'examples/chat-errands.tsv',
  'examples/chat-everyday.tsv',
  'examples/chat-near-misses.tsv',
  'examples/chat-office.tsv',
  'examples/chat-people.tsv',
  'examples/chat-plain.tsv',
  'examples/chat-terse-plans.tsv',
  'examples/chat-troubles.tsv',
  'examples/reply-chinese.tsv',
  'examples/reply-english.tsv',
  'examples/reply-questions.tsv',
  'examples/reply-short.tsv',
  'examples/reply-troubles.tsv',
  'examples/work-chinese.tsv',
  'examples/work-chores.tsv',
  'examples/work-corrections.tsv',
  'examples/work-design-talk.tsv',
  'examples/work-habits.tsv',
  'examples/work-near-misses-1.tsv',
  'examples/work-near-misses-2.tsv',
  'examples/work-near-misses-3.tsv',
  'examples/work-near-misses-4.tsv',
  'examples/work-plain.tsv',
  'examples/work-prompts.tsv',
  'examples/work-specs.tsv',
  'examples/work-troubles.tsv',
)
trainer = executable('train', 'train.cpp', 'features.cpp', dependencies: up_to['grammar'], build_by_default: false)
weights = custom_target(input: examples, output: 'weights.bin', command: [trainer, '@OUTPUT@', '@INPUT@'])
sources += custom_target(input: weights, output: ['weight_rows.hpp', 'weight_rows.cpp'], command: embed)
run_target('check-examples', command: [trainer, '--check', examples])
