# The tools that only a host's own server has. host_tools.cpp answers them.
reme_search:
  description: Search the user's long-term memory of earlier conversations, decisions and preferences
  read_only: true
  parameters:
    type: object
    properties:
      query: {type: string}
      limit: {type: integer, minimum: 1, maximum: 50, description: Leave out for the saved setting}
      min_score: {type: number, minimum: 0, description: Leave out for the saved setting}
    required: [query]

reme_status:
  description: Show the memory's health, queued turns, recent activity and the daily timer
  read_only: true
  panel: ui://reme/status.html
  parameters: &none {type: object, properties: {}}

reme_settings_read:
  description: Show the memory's settings
  read_only: true
  panel: ui://reme/settings.html
  parameters: *none

reme_settings_update:
  description: Change the memory's settings, only when the user asks
  parameters:
    type: object
    properties:
      set: {type: object, description: The settings to change and their values}
    required: [set]

reme_run_dream:
  description: Consolidate the notes into the digest now, only when the user asks; it changes memory files
  parameters:
    type: object
    properties:
      date: {type: string, description: YYYY-MM-DD; leave out for all that is pending}
      hint: {type: string, description: Leave out for the saved one}
