version: 1.0.0
description: Brings in the news that fits your interests, linked to what memory already holds
steps:
  # daily-paper must lie beside this folder, but need not be enabled.
  auto_fin_data_step: [../daily-paper/feed.py, collect]
  auto_fin_link_step: link.py
  auto_fin_merge_step: [../daily-paper/feed.py, brief]
application_defaults:
  jobs:
    auto_fin: &job
      description: Take the news that fits the user's interests, and write a brief that links it to memory
      destructive: false
      # These three are not parameters, so a client of the service cannot change them.
      feed: ${AUTO_FIN_FEED:-}
      folder: resource/auto-fin
      brief: auto-fin
      topics: ${AUTO_FIN_TOPICS:-}
      parameters:
        type: object
        properties:
          topics: {type: string, description: With commas between; if empty the open topics and tags of memory}
          limit: {type: integer, minimum: 1, maximum: 50, default: 10}
          date: {type: string, description: "The brief's day, as YYYY-MM-DD; today if absent"}
          window_hours: {type: number, minimum: 1, maximum: 87600, default: 24, description: The age of the oldest news}
          now: {type: string, description: "When that window ends, in ISO 8601; the present if absent"}
      # Linking comes before the notes are written, or each item would find itself.
      steps: [auto_fin_data_step, auto_fin_link_step, auto_resource_step, auto_fin_merge_step]
    auto_fin_cron:
      <<: *job
      backend: cron
      cron: 0 9 * * *
