sources = files(
  'charset.cpp',
  'content.cpp',
  'html.cpp',
  'plain_text.cpp',
  'table.cpp',
  'zstd_stream.cpp',
)
