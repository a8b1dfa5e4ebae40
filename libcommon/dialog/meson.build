sources = files(
  'capture.cpp',
  'dialog.cpp',
  'forgotten.cpp',
  'known_messages.cpp',
  'message.cpp',
  'queue.cpp',
)
