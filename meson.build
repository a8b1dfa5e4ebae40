project(
  'reme',
  'cpp',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: [
    'cpp_std=c++20',
    'optimization=2',
    'debug=false',
    'warning_level=2',
    'b_staticpic=false',
    'unity=on',  # a folder's files are compiled as one, so its headers and templates are compiled once
    'unity_size=32',
  ],
)

compiler = meson.get_compiler('cpp')
add_project_arguments(
  compiler.get_supported_arguments(
    '-Wshadow',
    '-Wno-missing-field-initializers',  # designated initialisers leave fields at their defaults on purpose
    '-Wno-subobject-linkage',  # in a unity build, GCC takes each source file for a header
    '-ffp-contract=off',  # so that scores are the same on every processor
  ),
  language: 'cpp',
)
if compiler.get_id() == 'gcc' and compiler.version().version_compare('< 13')
  add_project_arguments('-Wno-restrict', language: 'cpp')  # false alarms in std::string: GCC bug 105329
endif

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'cpp')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'cpp')
endif

is_portable = get_option('portable') or host_machine.system() != 'linux'

python = find_program('python3')
embed = [python, files('build-aux/embed.py'), '@OUTPUT@', '@INPUT@']

subdir('libcommon')
subdir('tools')
subdir('man')
subdir('completions')
subdir('tests/unit')
subdir('tests/faults')
subdir('tests/fuzz')
subdir('tests/bench')

install_subdir('examples/plugins', install_dir: 'share/reme')  # where the tools look, beside bin/
