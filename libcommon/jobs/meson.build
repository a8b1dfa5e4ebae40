sources = files(
  'job.cpp',
  'retrieval_steps.cpp',
  'workflow_steps.cpp',
)

sources += custom_target(input: 'jobs.yaml', output: ['builtin_jobs.hpp', 'builtin_jobs.cpp'], command: embed)
