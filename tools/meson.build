cli = static_library(
  'cli',
  files('cli/command.cpp', 'cli/output.cpp', 'cli/questions.cpp', 'cli/settings.cpp', 'cli/sibling.cpp', 'cli/tool.cpp'),
  dependencies: [up_to['statements'], dependency('CLI11')],
)

# Each tool, and the last layer of libcommon that it needs.
tool_layers = {
  'reme': 'server',
  'reme-dream': 'dream',
  'reme-hook': 'hooks',
  'reme-index': 'graph',
  'reme-memory': 'forget',
  'reme-model': 'encoder',
  'reme-note': 'notes',
  'reme-proactive': 'proactive',
  'reme-resource': 'resource',
  'reme-review': 'review',
  'reme-search': 'search',
  'reme-serve': 'server',
  'reme-study': 'study',
  'reme-traverse': 'graph',
}

more_sources = {
  'reme': files('actions/call.cpp', 'actions/plugins.cpp', 'actions/sync.cpp', 'actions/upkeep.cpp'),
  'reme-memory': files('actions/import.cpp', 'actions/projects.cpp', 'actions/saving.cpp'),
  'reme-model': files('actions/embedding.cpp'),
}
fast_tools = ['reme-hook', 'reme-index', 'reme-search', 'reme-traverse']

# SQLite and ICU load no extension here, so their calls of dlopen are left unlinked.
static_flags = ['-static', '-Wl,--wrap=dlopen,--defsym=__wrap_dlopen=0']

tools = {}
foreach name, layer : tool_layers
  tool = executable(
    name,
    name + '.cpp',
    more_sources.get(name, []),
    link_with: cli,
    link_args: link_static and name in fast_tools ? static_flags : [],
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
  tools['reme-proactive'],
  tools['reme-resource'],
  tools['reme-search'],
  tools['reme-traverse'],
)
