sources = files(
  'arguments.cpp',
  'chat_steps.cpp',
  'demo_steps.cpp',
  'doctor.cpp',
  'file_records.cpp',
  'graph_steps.cpp',
  'job.cpp',
  'nightly.cpp',
  'plugin_step.cpp',
  'proactive_steps.cpp',
  'reading_steps.cpp',
  'resource_steps.cpp',
  'review_steps.cpp',
  'run.cpp',
  'search_steps.cpp',
  'step.cpp',
  'system_steps.cpp',
  'watch_steps.cpp',
  'workflow_steps.cpp',
  'writing_steps.cpp',
)

sources += custom_target(input: files('jobs.yaml', 'prompts/chat.json', 'prompts/chat.txt'), output: ['builtin_jobs.hpp', 'builtin_jobs.cpp'], command: embed)
