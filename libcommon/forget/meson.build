sources = files(
  'dialog_edit.cpp',
  'forget.cpp',
  'plan.cpp',
  'report.cpp',
  'scrubber.cpp',
)
