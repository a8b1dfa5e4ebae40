# The built-in jobs. A configuration's own `jobs` are merged over these. A parameter with `hidden` is taken but not
# advertised.

search:
  description: Find the passages of the memory that match a query
  read_only: true
  parameters:
    type: object
    properties:
      query: {type: string, description: "Plain words; empty to list the notes of the tags or dates, newest first"}
      phrases: {type: array, items: {type: string}, description: Only passages that have each of these word for word}
      exclude: {type: array, items: {type: string}, description: Leave out what has any of these words}
      limit: {type: integer, minimum: 0, description: How many passages; 5 unless REME_SEARCH_LIMIT says otherwise}
      min_score: {type: number, default: 0, description: From 0 to 1}
      start_date: {type: string, description: "YYYY-MM-DD, inclusive"}
      end_date: {type: string, description: "YYYY-MM-DD, inclusive"}
      tags: {type: array, items: {type: string}, description: Only notes with any of these tags}
      project: {type: string, description: Leave out the notes of other projects}
      current_only: {type: boolean, description: Leave out what is outdated instead of marking it}
      under: {type: string, hidden: true}
      in: {type: string, hidden: true}
      highlight: {type: boolean, hidden: true}
      vector_weight: {type: number, hidden: true}
      strict_date_filter: {type: boolean, hidden: true}
      search_filter: {type: object, hidden: true}
      tool_context_id: {type: string, hidden: true}
      seen_from: {type: object, hidden: true}
    required: [query]
  steps: [{backend: search_step}]

node_search:
  description: Find digest notes, and list them by name and description
  read_only: true
  parameters:
    type: object
    properties:
      query: {type: string, description: Plain words}
      limit: {type: integer, minimum: 0, default: 20}
    required: [query]
  steps: [{backend: node_search_step}]

traverse:
  description: Follow the links of one or more notes
  read_only: true
  parameters:
    type: object
    properties:
      path: {type: array, items: {type: string}, description: "A path, or a list of them"}
      depth: {type: integer, minimum: 0, default: 1}
      direction: {type: string, default: both, description: "forward, backward or both"}
      limit: {type: integer, minimum: 1, default: 2000, description: The most nodes to give}
    required: [path]
  steps: [{backend: traverse_step}]

graph_snapshot:
  description: Give the digest's notes and links as one graph
  read_only: true
  parameters:
    type: object
    properties:
      all: {type: boolean, description: Every other note too}
  steps: [{backend: graph_snapshot_step}]

list_tags:
  description: List the tags, with the number of notes for each
  read_only: true
  parameters:
    type: object
    properties:
      page: {type: integer, minimum: 1, default: 1}
      page_size: {type: integer, minimum: 1, maximum: 1000, default: 100}
      order_by: {type: string, enum: [tag, file_count], default: tag}
      order: {type: string, enum: [asc, desc]}
  steps: [{backend: list_tags_step}]

read:
  description: Read a note, or some of its lines
  read_only: true
  parameters:
    type: object
    properties:
      path: &path {type: string, description: Relative to the workspace}
      start_line: {type: integer, minimum: 0, description: From 1}
      end_line: {type: integer, minimum: 0, description: Inclusive}
    required: [path]
  steps: [{backend: read_step}]

load:
  description: Read a whole text file, with the time that save can check
  read_only: true
  parameters: &only_path
    type: object
    properties: {path: *path}
    required: [path]
  steps: [{backend: load_step}]

render:
  description: Give a note as HTML that is safe to show, with its fields and backlinks
  read_only: true
  parameters: *only_path
  steps: [{backend: render_step}]

render_text:
  description: Give pieces of Markdown as HTML that is safe to show
  read_only: true
  parameters:
    type: object
    properties: {texts: {type: array, items: {type: string}}}
    required: [texts]
  steps: [{backend: render_text_step}]

browse:
  description: List the folders and files that are directly in a folder
  read_only: true
  parameters: {type: object, properties: {path: *path}}
  steps: [{backend: browse_step}]

timeline:
  description: List the daily notes day by day, newest first
  read_only: true
  parameters:
    type: object
    properties:
      before: {type: string, description: "YYYY-MM-DD, exclusive"}
      limit: {type: integer, minimum: 1, default: 14, description: Days}
  steps: [{backend: timeline_step}]

overview:
  description: Say what work is pending, when the last dream was, and what the model has cost today
  read_only: true
  parameters: &none {type: object, properties: {}}
  steps: [{backend: overview_step}]

projects:
  description: List the projects, each with the path of its rules
  read_only: true
  parameters: *none
  steps: [{backend: projects_step}]

hand_overs:
  description: Say where a project's last conversations left the work
  read_only: true
  parameters:
    type: object
    properties: {project: {type: string}, limit: {type: integer, minimum: 1, maximum: 100, default: 5}}
    required: [project]
  steps: [{backend: hand_overs_step}]

read_image:
  description: Read a picture as base64
  read_only: true
  parameters: *only_path
  steps: [{backend: read_image_step}]

stat:
  description: Give a file's size, times and frontmatter
  read_only: true
  parameters: *only_path
  steps: [{backend: stat_step}]

list:
  description: List the files in a folder
  read_only: true
  parameters:
    type: object
    properties:
      path: *path
      recursive: {type: boolean, default: false}
      limit: {type: integer, minimum: 0, default: 100}
      sort_by: {type: string, enum: [path, mtime]}
      extensions: {type: array, items: {type: string}}
  steps: [{backend: list_step}]

write:
  description: Write a note with its frontmatter, over any that is there
  idempotent: true
  parameters:
    type: object
    properties:
      path: *path
      name: {type: string}
      description: {type: string}
      content: {type: string, description: "Markdown, without frontmatter"}
      metadata: &fields {type: object, description: Fields of the frontmatter}
    required: [path, content]
  steps: [{backend: write_step}]

save:
  description: Write a text file exactly as given
  idempotent: true
  parameters:
    type: object
    properties:
      path: *path
      content: {type: string}
      expected_mtime: {type: string, description: From load; fails if the file has changed since}
    required: [path, content]
  steps: [{backend: save_step}]

edit:
  description: Replace every occurrence of a text in a note's body
  parameters:
    type: object
    properties: {path: *path, old: {type: string}, new: {type: string}}
    required: [path, old, new]
  steps: [{backend: edit_step}]

move:
  description: Move or rename a file, and the links to it
  parameters:
    type: object
    properties:
      src_path: *path
      dst_path: *path
      overwrite: {type: boolean, default: false}
      retarget: {type: boolean, default: true, description: Rewrite the links to it}
    required: [src_path, dst_path]
  steps: [{backend: move_step}]

delete:
  description: Delete a file or a folder, and list the links that this breaks
  idempotent: true
  parameters: *only_path
  steps: [{backend: delete_step}]

frontmatter_read:
  description: Read a note's frontmatter
  read_only: true
  parameters: *only_path
  steps: [{backend: frontmatter_read_step}]

frontmatter_update:
  description: Set fields of a note's frontmatter
  idempotent: true
  parameters:
    type: object
    properties: {path: *path, metadata: *fields}
    required: [path, metadata]
  steps: [{backend: frontmatter_update_step}]

frontmatter_delete:
  description: Take fields out of a note's frontmatter
  idempotent: true
  parameters:
    type: object
    properties: {path: *path, keys: {type: array, items: {type: string}}}
    required: [path, keys]
  steps: [{backend: frontmatter_delete_step}]

daily_write:
  description: Write a daily note, over any of that name, and list it in the day's index
  idempotent: true
  parameters:
    type: object
    properties:
      name: {type: string, description: Also the file's name}
      description: {type: string}
      session_id: {type: string}
      content: {type: string}
      date: &day {type: string, description: YYYY-MM-DD; today if absent}
      metadata: *fields
    required: [name, description, session_id, content]
  steps: [{backend: daily_write_step}]

daily_list:
  description: List a day's notes with their frontmatter
  read_only: true
  parameters: &only_day
    type: object
    properties: {date: *day}
  steps: [{backend: daily_list_step}]

daily_reindex:
  description: Make a day's index again
  destructive: false
  idempotent: true
  parameters: *only_day
  steps: [{backend: daily_reindex_step}]

reindex:
  description: Build the search index again from the files
  destructive: false
  idempotent: true
  parameters:
    type: object
    properties:
      scope: {type: string, enum: [all, bm25, embedding, tag], default: all}
  steps: [{backend: reindex_step}]

auto_memory:
  description: Store a conversation and write it up as a daily note
  destructive: false
  idempotent: true
  parameters:
    type: object
    properties:
      messages: {type: array, items: {type: object}, description: Each with a role and a content}
      session_id: {type: string}
      date: {type: string, description: YYYY-MM-DD}
      memory_hint: {type: string, description: Tells the model what matters}
      project: &project {type: string, description: By default that of the current folder}
      request_id: {type: string, hidden: true}
      include_images: {type: boolean, hidden: true}
      relayed: {type: boolean, hidden: true}
    required: [messages]
  steps: [{backend: auto_memory_step}]

auto_memory_cc:
  description: Store and write up what is new in a conversation of Claude Code on this machine
  destructive: false
  idempotent: true
  parameters:
    type: object
    properties:
      session_id: {type: string}
      memory_hint: {type: string, description: Tells the model what matters}
    required: [session_id]
  steps: [{backend: auto_memory_cc_step}]

remember:
  description: Keep a statement word for word
  destructive: false
  idempotent: true
  parameters:
    type: object
    properties: {text: {type: string}, date: *day, project: *project}
    required: [text]
  steps: [{backend: remember_step}]

auto_dream:
  description: Distil daily notes into the digest
  destructive: false
  idempotent: true
  parameters:
    type: object
    properties:
      date: {type: string, description: "The window's last day; without it, all that is pending"}
      scan_days: {type: integer, minimum: 1, default: 2}
      max_units: {type: integer, minimum: 0, description: Units in one batch; the rest wait}
      hint: {type: string, description: Tells the model what matters}
      max_chars_per_batch: {type: integer, hidden: true}
  steps: [{backend: auto_dream_step}]

consolidate:
  description: Do the night's work now
  destructive: false
  idempotent: true
  parameters: *none
  steps: [{backend: nightly_step}]

auto_resource:
  description: Bring the daily notes in step with the documents under resource/
  idempotent: true
  parameters:
    type: object
    properties:
      changes: {type: array, items: {type: object}, description: "Each with a path; without any, all that has changed"}
      include_images: {type: boolean, default: true}
      retry: {type: boolean, description: Take the files that failed before}
  steps: [{backend: auto_resource_step}]

upload:
  description: Store a document under resource/, and write its note
  destructive: false
  idempotent: true
  parameters:
    type: object
    properties:
      name: {type: string, description: "Of the file, with its extension"}
      content: {type: string, description: Its bytes as base64}
    required: [name, content]
  steps: [{backend: upload_step}]

proactive_refresh:
  description: Find what is unfinished in the daily notes, and write the day's interests.yaml
  enable_serve: false
  parameters: *only_day
  steps: [{backend: proactive_refresh_step}]

proactive_read:
  description: Give the day's agenda of open tasks, plans, questions and interests
  read_only: true
  parameters:
    type: object
    properties:
      date: *day
      include_content: {type: boolean, default: true, description: The text of interests.yaml too}
      horizon_days: {type: integer, minimum: 0, default: 1, description: "Above 1, the topics with evidence that recent"}
      min_confidence: {type: number, default: 0.4}
      limit: {type: integer, minimum: 1, description: Items on the agenda; 6 if absent}
      all: {type: boolean, description: What is snoozed or far off too}
      project: {type: string, description: Leave out the topics of other projects}
  steps: [{backend: proactive_step}]

proactive_done:
  description: Close a topic of the agenda
  destructive: false
  idempotent: true
  parameters: &only_topic
    type: object
    properties:
      id: &topic {type: string, description: "Of the topic, or words of its title"}
    required: [id]
  steps: [{backend: proactive_done_step}]

proactive_dismiss:
  description: Never bring a topic up again
  destructive: false
  idempotent: true
  parameters: *only_topic
  steps: [{backend: proactive_dismiss_step}]

proactive_snooze:
  description: Keep a topic off the agenda for a while
  destructive: false
  idempotent: true
  parameters:
    type: object
    properties:
      id: *topic
      until: {type: string, description: "A date, a number of days, or words such as friday; a week if absent"}
    required: [id]
  steps: [{backend: proactive_snooze_step}]

proactive_reopen:
  description: Put a topic that was closed or snoozed back on the agenda
  destructive: false
  idempotent: true
  parameters: *only_topic
  steps: [{backend: proactive_reopen_step}]

study_add:
  description: Take a tutoring conversation or graded results into the learner's memory
  destructive: false
  idempotent: true
  parameters:
    type: object
    properties:
      messages: {type: array, items: {type: object}, description: Each with a role and a content}
      results: {type: array, items: {type: object}, description: "Each with a date, topic, result (right or wrong) and error"}
      session_id: {type: string}
      date: *day
      date_order: {type: string, enum: [dmy, mdy]}
      again: {type: boolean, description: Count results that look like stored ones}
  steps: [{backend: study_add_step}]

study_flush:
  description: Consolidate the study that is pending
  destructive: false
  idempotent: true
  parameters: *none
  steps: [{backend: study_flush_step}]

study_show:
  description: Say what the learner should study today, and why
  read_only: true
  parameters: *only_day
  steps: [{backend: study_show_step}]

study_daily:
  description: Give the summary of a day of study, by default the last
  read_only: true
  parameters: *only_day
  steps: [{backend: study_daily_step}]

study_weekly:
  description: Give the learner's plan for the week after a day
  read_only: true
  parameters: *only_day
  steps: [{backend: study_weekly_step}]

study_recall:
  description: Give what a tutor should know of the learner for a question; nothing if it is unrelated
  read_only: true
  parameters:
    type: object
    properties: {question: {type: string}}
    required: [question]
  steps: [{backend: study_recall_step}]

study_graph:
  description: Give the learner's graph of knowledge points or of error patterns
  read_only: true
  parameters:
    type: object
    properties:
      graph: {type: string, enum: [knowledge, error], default: knowledge}
      format: {type: string, enum: [json, table, dot, mermaid], default: json}
      all: {type: boolean, description: Draw archived nodes too}
  steps: [{backend: study_graph_step}]

study_merge:
  description: Make one label of a study graph another name for a second
  idempotent: true
  parameters:
    type: object
    properties: {from: {type: string}, into: {type: string}, graph: {type: string, enum: [knowledge, error]}}
    required: [from, into]
  steps: [{backend: study_merge_step}]

study_rebuild:
  description: Make the study graphs again from the recorded days and merges
  destructive: false
  idempotent: true
  parameters: *none
  steps: [{backend: study_rebuild_step}]

chat:
  backend: stream
  description: Answer a question from the memory, and cite the notes
  read_only: true
  parameters:
    type: object
    properties:
      query: {type: string}
      session_id: {type: string, description: Of a conversation to go on with}
      system_prompt: {type: string, description: Further instructions}
    required: [query]
  steps: [{backend: chat_step}]

chat_history:
  description: Give the last questions and answers of a chat
  read_only: true
  parameters:
    type: object
    properties: {session_id: {type: string}}
    required: [session_id]
  steps: [{backend: chat_history_step}]

review_log:
  description: List the changes to the digest, newest first
  read_only: true
  parameters:
    type: object
    properties:
      path: {type: string, description: A note or a folder}
      action: {type: string, description: Such as CORRECT}
      run: {type: string}
      start_date: {type: string}
      end_date: {type: string}
      limit: {type: integer, minimum: 1, default: 50}
  steps: [{backend: review_log_step}]

review_show:
  description: Show a change with its evidence and its diff
  read_only: true
  parameters: &only_id
    type: object
    properties:
      id: {type: string, description: "Of a commit, or of a change"}
    required: [id]
  steps: [{backend: review_show_step}]

review_why:
  description: Trace a line back to its commit, its daily note and the message that it came from
  read_only: true
  parameters:
    type: object
    properties:
      path: *path
      line: {type: integer, minimum: 1}
      end_line: {type: integer, minimum: 1}
    required: [path, line]
  steps: [{backend: review_why_step}]

review_pending:
  description: List the changes that are held for review
  read_only: true
  parameters: *none
  steps: [{backend: review_pending_step}]

review_accept:
  description: Apply a change that is held for review
  parameters: *only_id
  steps: [{backend: review_accept_step}]

review_reject:
  description: Turn a held change down for good
  parameters: *only_id
  steps: [{backend: review_reject_step}]

review_undo:
  description: Take a commit, a dream's run or the last change back, in a new commit
  parameters:
    type: object
    properties: {commit: {type: string}, run: {type: string}, last: {type: boolean}}
  steps: [{backend: review_undo_step}]

version:
  description: Give the version of ReMe
  read_only: true
  parameters: *none
  steps: [{backend: version_step}]

health_check:
  description: Say whether the workspace and its index can be used
  read_only: true
  parameters: *none
  steps: [{backend: health_check_step}]

status:
  description: Give the size of the index and of the process
  read_only: true
  parameters: *none
  steps: [{backend: status_step}]

help:
  description: List the jobs and their arguments
  read_only: true
  parameters: *none
  steps: [{backend: help_step}]

app_config:
  description: Give the configuration in effect, without its secrets
  read_only: true
  parameters: *none
  steps: [{backend: app_config_step}]

index_update_loop:
  backend: background
  description: Keep the search index current
  steps: [{backend: watch_index_step}]

resource_watch_loop:
  backend: background
  description: Write up the documents under resource/ as they change
  steps: [{backend: watch_resources_step}]

proactive_refresh_cron:
  backend: cron
  cron: 0 18 * * *
  description: Find what is unfinished
  steps: [{backend: proactive_refresh_step}]

study_cron:
  backend: cron
  cron: 0 22 * * *
  description: With study.enabled, consolidate the day's study
  steps: [{backend: study_follow_step}]

dream_cron:
  backend: cron
  cron: 0 23 * * *
  description: Write up conversations and documents, dream, and find what is unfinished
  steps: [{backend: nightly_step}]

optimize_index_cron:
  backend: cron
  cron: 0 2 * * *
  description: Check the index, and embed what has no vector
  steps: [{backend: optimize_index_step}]
