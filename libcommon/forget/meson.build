sources = files(
  'dialog_edit.cpp',
  'documents.cpp',
  'forget.cpp',
  'history_edit.cpp',
  'plan.cpp',
  'report.cpp',
  'scrubber.cpp',
)
