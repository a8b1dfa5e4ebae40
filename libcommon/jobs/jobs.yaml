# The built-in jobs. A configuration's own `jobs` are merged over these.
search:
  description: Find the passages that match a query
  parameters:
    type: object
    properties:
      query: {type: string, description: Plain words}
      limit: {type: integer, minimum: 0, description: How many passages; 5 unless REME_SEARCH_LIMIT says otherwise}
      min_score: {type: number, default: 0, description: From 0 to 1}
      start_date: {type: string, description: "YYYY-MM-DD, inclusive"}
      end_date: {type: string, description: "YYYY-MM-DD, inclusive"}
      tags: {type: array, items: {type: string}, description: Only notes with any of these tags}
    required: [query]
  steps: [{backend: search_step}]

read:
  description: Read a note, or some of its lines
  parameters:
    type: object
    properties:
      path: {type: string, description: Relative to the workspace}
      start_line: {type: integer, minimum: 0}
      end_line: {type: integer, minimum: 0}
    required: [path]
  steps: [{backend: read_step}]

traverse:
  description: Follow the links of one or more notes
  parameters:
    type: object
    properties:
      path: {type: array, items: {type: string}, description: "A path, or a list of them"}
      depth: {type: integer, minimum: 0, default: 1}
      direction: {type: string, default: both, description: "forward, backward or both"}
    required: [path]
  steps: [{backend: traverse_step}]

auto_memory:
  description: Store a conversation and write it up as a daily note
  parameters:
    type: object
    properties:
      messages: {type: array, items: {type: object}, description: Each with a role and a content}
      session_id: {type: string}
      date: {type: string, description: YYYY-MM-DD}
      memory_hint: {type: string, description: Tells the model what matters}
      project: {type: string, description: By default that of the current folder}
    required: [messages]
  steps: [{backend: auto_memory_step}]

auto_dream:
  description: Distil daily notes into the digest
  parameters:
    type: object
    properties:
      date: {type: string, description: "The window's last day; without it, all that is pending"}
      scan_days: {type: integer, minimum: 1, default: 2}
      max_units: {type: integer, minimum: 0, description: Units in one batch; the rest wait}
      hint: {type: string, description: Tells the model what matters}
  steps: [{backend: auto_dream_step}]
