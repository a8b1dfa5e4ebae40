shared_module(
  'faults',
  'faults.cpp',
  dependencies: dependency('dl'),
  override_options: ['b_sanitize=none'],
  build_by_default: get_option('tests').enabled(),
)
