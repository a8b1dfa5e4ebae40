sources = files(
  'assignment.cpp',
  'config.cpp',
  'environment.cpp',
  'models.cpp',
  'settings.cpp',
)

sources += custom_target(input: 'default.yaml', output: ['builtin_configs.hpp', 'builtin_configs.cpp'], command: embed)
