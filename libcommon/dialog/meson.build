sources = files(
  'byte_stream.cpp',
  'capture.cpp',
  'conversation.cpp',
  'dialog.cpp',
  'exports.cpp',
  'forgotten.cpp',
  'known_messages.cpp',
  'message.cpp',
  'queue.cpp',
  'transcript.cpp',
  'voices.cpp',
)
