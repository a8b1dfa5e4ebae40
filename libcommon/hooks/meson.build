sources = files(
  'consolidation.cpp',
  'events.cpp',
  'outbox.cpp',
  'recording.cpp',
  'status.cpp',
)
