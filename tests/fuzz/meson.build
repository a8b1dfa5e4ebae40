# With another compiler it is a library, so that the targets are still compiled and linted with the tests.
fuzz_sources = files('formats.cpp', 'main.cpp', 'text.cpp')
if get_option('fuzz')
  executable('fuzzer', fuzz_sources, link_args: '-fsanitize=fuzzer', dependencies: up_to['study'])
else
  static_library('fuzz-targets', fuzz_sources, dependencies: up_to['study'], build_by_default: get_option('tests').enabled())
endif
