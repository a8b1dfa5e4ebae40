sources = files(
  'day_index.cpp',
  'frontmatter.cpp',
  'markdown.cpp',
  'names.cpp',
  'project.cpp',
  'review_branches.cpp',
  'setup.cpp',
  'speaker.cpp',
  'state.cpp',
  'strikes.cpp',
  'wikilink.cpp',
  'workspace.cpp',
)
