cli = static_library(
  'cli',
  files('cli/command.cpp', 'cli/output.cpp', 'cli/sibling.cpp', 'cli/tool.cpp'),
  cpp_args: '-DREME_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [up_to['workspace'], dependency('CLI11')],
)

# Each tool, and the last layer of libcommon that it needs.
tool_layers = {
  'reme': 'jobs',
  'reme-dream': 'dream',
  'reme-index': 'graph',
  'reme-memory': 'review',
  'reme-model': 'model',
  'reme-note': 'notes',
  'reme-review': 'review',
  'reme-search': 'search',
  'reme-traverse': 'graph',
}

fast_tools = ['reme-index', 'reme-search', 'reme-traverse']

tools = {}
foreach name, layer : tool_layers
  tool = executable(
    name,
    name + '.cpp',
    link_with: cli,
    link_args: link_static and name in fast_tools ? '-static' : [],
    dependencies: up_to[layer],
    install: true,
  )
  tools += {name: tool}
endforeach

alias_target(
  'demo-tools',
  tools['reme-dream'],
  tools['reme-memory'],
  tools['reme-note'],
  tools['reme-search'],
  tools['reme-traverse'],
)
