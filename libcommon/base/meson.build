sources = files(
  'base64.cpp',
  'clock.cpp',
  'cron.cpp',
  'database.cpp',
  'date.cpp',
  'encoding.cpp',
  'error.cpp',
  'file_stamp.cpp',
  'files.cpp',
  'hash.cpp',
  'image.cpp',
  'json.cpp',
  'lock.cpp',
  'parallel.cpp',
  'path.cpp',
  'pattern.cpp',
  'platform/common.cpp',
  'process.cpp',
  'sha1.cpp',
  'shell.cpp',
  'spelling.cpp',
  'stop.cpp',
  'text.cpp',
  'unicode.cpp',
  'value.cpp',
  'version.cpp',
  'yaml.cpp',
)

if link_static
  sources += files('static/fmt.cpp')
endif

sources += files(is_portable ? 'platform/portable.cpp' : 'platform/linux.cpp')
