sources = files(
  'assignment.cpp',
  'config.cpp',
  'environment.cpp',
  'keys.cpp',
  'models.cpp',
  'plugins.cpp',
  'secrets.cpp',
  'service.cpp',
  'settings.cpp',
  'trust.cpp',
)

configs = files('classifier_demo.yaml', 'cookbook.yaml', 'default.yaml', 'demo.yaml')
sources += custom_target(input: configs, output: ['builtin_configs.hpp', 'builtin_configs.cpp'], command: embed)
