sources = files(
  'capture.cpp',
  'dialog.cpp',
  'known_messages.cpp',
  'message.cpp',
  'queue.cpp',
)
