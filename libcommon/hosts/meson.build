sources = files(
  'brief.cpp',
  'consolidation.cpp',
  'context.cpp',
  'events.cpp',
  'host.cpp',
  'host_files.cpp',
  'install.cpp',
  'link.cpp',
  'outbox.cpp',
  'preferences.cpp',
  'recall.cpp',
  'recording.cpp',
  'relevance.cpp',
  'sifter.cpp',
  'status.cpp',
)
sources += custom_target(input: files('assets/SKILL.md', 'assets/settings.json'), output: ['assets.hpp', 'assets.cpp'], command: embed)
