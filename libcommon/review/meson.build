sources = files(
  'decisions.cpp',
  'dialog_edit.cpp',
  'entries.cpp',
  'forget.cpp',
  'forget_plan.cpp',
  'forget_report.cpp',
  'moved_source.cpp',
  'presentation.cpp',
  'provenance.cpp',
  'scrubber.cpp',
)
