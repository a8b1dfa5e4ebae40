sources = files(
  'client.cpp',
  'event_sessions.cpp',
  'host_timer.cpp',
  'host_tools.cpp',
  'http.cpp',
  'limits.cpp',
  'mcp.cpp',
  'mcp_client.cpp',
  'openapi.cpp',
  'registry.cpp',
  'routes.cpp',
  'scheduler.cpp',
  'serve.cpp',
  'service.cpp',
  'stdio.cpp',
  'workers.cpp',
)
sources += custom_target(input: files('assets/host_tools.yaml', 'assets/panel.html'), output: ['assets.hpp', 'assets.cpp'], command: embed)
