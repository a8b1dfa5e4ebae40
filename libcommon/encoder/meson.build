sources = files(
  'conversion.cpp',
  'encoder.cpp',
  'hub.cpp',
  'listening.cpp',
  'probing.cpp',
  'tokenizer.cpp',
  'weights.cpp',
)

libraries += static_library(
  'rows',
  'rows.cpp',
  include_directories: '..',
  cpp_args: ['-O3', '-ffast-math', '-ffp-contract=fast'],
  build_by_default: false,
)
