sources = files(
  'host.cpp',
  'host_files.cpp',
  'install.cpp',
  'instructions.cpp',
  'link.cpp',
  'off_record.cpp',
  'options.cpp',
  'provider.cpp',
)
sources += custom_target(input: files('assets/SKILL.md', 'assets/settings.json'), output: ['assets.hpp', 'assets.cpp'], command: embed)
