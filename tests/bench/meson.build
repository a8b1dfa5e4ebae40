# The peers are for the benchmark alone.
xapian = dependency('xapian-core', required: get_option('bench'), disabler: true)
sqlite = dependency('sqlite3', required: get_option('bench'), disabler: true)

alias_target(
  'bench-tools',
  executable('xapian-peer', 'xapian_peer.cpp', dependencies: xapian, build_by_default: false),
  executable('fts5-peer', 'fts5_peer.cpp', dependencies: sqlite, build_by_default: false),
)
