version: 1.0.0
description: Brings in the new papers that fit your interests, and writes a brief
steps:
  daily_paper_collect_step: [feed.py, collect]
  daily_paper_digest_step: [feed.py, brief]
application_defaults:
  jobs:
    daily_paper: &job
      description: Take the new papers that fit the user's interests, and write a brief
      destructive: false
      # These three are not parameters, so a client of the service cannot change them.
      feed: ${DAILY_PAPER_FEED:-https://rss.arxiv.org/rss/cs.AI+cs.CL}
      folder: resource/daily-paper
      brief: daily-paper
      topics: ${DAILY_PAPER_TOPICS:-}
      parameters:
        type: object
        properties:
          topics: {type: string, description: With commas between; if empty the open topics and tags of memory}
          limit: {type: integer, minimum: 1, maximum: 50, default: 3}
          date: {type: string, description: "The brief's day, as YYYY-MM-DD; today if absent"}
          force: {type: boolean, default: false, description: Take papers that were taken before too}
      steps: [daily_paper_collect_step, auto_resource_step, daily_paper_digest_step]
    daily_paper_cron:
      <<: *job
      backend: cron
      cron: 0 8 * * *
