boost_test = dependency('boost', modules: 'unit_test_framework', required: get_option('tests'), disabler: true)

sources = files(
  'base_test.cpp',
  'claim_test.cpp',
  'config_test.cpp',
  'cron_test.cpp',
  'dialog_test.cpp',
  'dream_test.cpp',
  'index_test.cpp',
  'main.cpp',
  'remarks_test.cpp',
  'search_test.cpp',
  'text_test.cpp',
  'workspace_test.cpp',
)

# The tests' own code gains nothing from optimisation, and compiles in half the time without it.
executable(
  'unit-tests',
  sources,
  cpp_args: '-DBOOST_TEST_DYN_LINK',
  dependencies: [up_to['jobs'], boost_test],
  override_options: ['optimization=0', 'unity=off'],
  build_by_default: false,
)
