sources = files(
  'by_model.cpp',
  'context.cpp',
  'day.cpp',
  'drawing.cpp',
  'edits.cpp',
  'findings.cpp',
  'forgetting.cpp',
  'graph.cpp',
  'graph_file.cpp',
  'inputs.cpp',
  'item.cpp',
  'layout.cpp',
  'node.cpp',
  'plan.cpp',
  'publish.cpp',
  'results.cpp',
  'schedule.cpp',
  'store.cpp',
  'study.cpp',
  'views.cpp',
)

sources += custom_target(
  input: ['prompts/day.json', 'prompts/day.txt'],
  output: ['prompts.hpp', 'prompts.cpp'],
  command: embed,
)
