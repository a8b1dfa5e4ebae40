# The tools that only a host's own server has. host_tools.cpp answers them.
reme_search:
  description: Search the user's long-term memory of earlier conversations, decisions and fixes, in this project
  read_only: true
  parameters:
    type: object
    properties:
      query: {type: string}
      phrases: {type: array, items: {type: string}, description: To be found word for word}
      exclude: {type: array, items: {type: string}, description: Words that a hit must not have}
      limit: {type: integer, minimum: 1, maximum: 50, description: Leave out for the saved setting}
      min_score: {type: number, minimum: 0, description: Leave out for the saved setting}
      all_projects: {type: boolean, description: Also search other projects; their hits are labelled}
    required: [query]

remember:
  description: >-
    Save one lasting statement now: after the user corrects you or states a rule, after a decision, or after a confirmed
    fix. Not for the progress of a task, or what the code or CLAUDE.md says. Put a rule or a fact about the user in the
    user's own words; otherwise it is held for their review. Show the user the line that comes back.
  parameters:
    type: object
    properties:
      text: {type: string, description: One statement that makes sense alone}
      kind: {type: string, enum: [rule, preference, fact, decision, step]}
      scope: {type: string, enum: [project, everywhere], description: Everywhere only if the user says so}
      about: {type: string, description: "For a fact or a step, its subject; by default the project"}
      replaces: {type: string, description: Words of the saved statement that this one outdates}
      date: {type: string, hidden: true}
      project: {type: string, hidden: true}
    required: [text]

retract:
  description: >-
    Take back a saved statement that is wrong, or that the user says to forget. It can be undone, unless you erase.
    Show the user the line that comes back.
  destructive: true
  parameters:
    type: object
    properties:
      text: {type: string, description: Words of the statement}
      erase: {type: boolean, description: "Erase the user's own words from all of the memory, for good. Only if they ask that it not be kept"}
    required: [text]

reme_brief:
  description: Get the user's standing rules and where the work was left. Call it when a conversation starts
  read_only: true
  parameters: &none {type: object, properties: {}}

reme_status:
  description: Show the memory's health, queued turns, recent activity and the daily timer
  read_only: true
  needs_hooks: true
  panel: ui://reme/status.html
  parameters: *none

reme_settings_read:
  description: Show the memory's settings
  read_only: true
  needs_hooks: true
  panel: ui://reme/settings.html
  parameters: *none

reme_settings_update:
  description: Change the memory's settings, only when the user asks
  needs_hooks: true
  destructive: true
  parameters:
    type: object
    properties:
      set: {type: object, description: The settings to change and their values}
    required: [set]

reme_run_dream:
  description: Consolidate the notes into the digest now, only when the user asks; it changes memory files
  needs_hooks: true
  parameters:
    type: object
    properties:
      date: {type: string, description: YYYY-MM-DD; leave out for all that is pending}
      hint: {type: string, description: Leave out for the saved one}
