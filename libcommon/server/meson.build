sources = files(
  'client.cpp',
  'event_sessions.cpp',
  'http.cpp',
  'mcp.cpp',
  'openapi.cpp',
  'registry.cpp',
  'routes.cpp',
  'scheduler.cpp',
  'serve.cpp',
  'service.cpp',
  'stdio.cpp',
  'workers.cpp',
)
