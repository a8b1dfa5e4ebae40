sources = files(
  'day_index.cpp',
  'frontmatter.cpp',
  'git_files.cpp',
  'markdown.cpp',
  'names.cpp',
  'project.cpp',
  'setup.cpp',
  'speaker.cpp',
  'state.cpp',
  'strikes.cpp',
  'wikilink.cpp',
  'workspace.cpp',
)
