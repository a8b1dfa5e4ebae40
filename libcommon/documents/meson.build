sources = files(
  'charset.cpp',
  'content.cpp',
  'conversion.cpp',
  'helper.cpp',
  'html.cpp',
  'layout.cpp',
  'plain_text.cpp',
  'table.cpp',
  'zstd_stream.cpp',
)
