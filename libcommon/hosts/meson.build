sources = files(
  'host.cpp',
  'host_files.cpp',
  'install.cpp',
  'link.cpp',
  'options.cpp',
)
sources += custom_target(input: files('assets/SKILL.md', 'assets/settings.json'), output: ['assets.hpp', 'assets.cpp'], command: embed)
