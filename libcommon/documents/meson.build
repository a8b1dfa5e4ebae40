sources = files(
  'cell_date.cpp',
  'content.cpp',
  'conversion.cpp',
  'helper.cpp',
  'html.cpp',
  'layout.cpp',
  'mail.cpp',
  'plain_text.cpp',
  'slides.cpp',
  'subtitles.cpp',
  'table.cpp',
  'zstd_stream.cpp',
)
