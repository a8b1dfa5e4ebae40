# The default, with vectors and the three example plugins. Their briefs go on to DingTalk, if any group is set.
extends: default
plugins: [auto-fin, daily-paper, dingtalk]
components:
  as_llm:
    default:
      model: ${LLM_MODEL_NAME:-qwen3.8-max}
  as_embedding:
    default:
      backend: ${EMBEDDING_BACKEND:-openai}
      model: ${EMBEDDING_MODEL_NAME:-text-embedding-v4}
      dimensions: 1024
      credential:
        api_key: ${EMBEDDING_API_KEY:-}
        base_url: ${EMBEDDING_BASE_URL:-https://dashscope.aliyuncs.com/compatible-mode/v1}
  embedding_store:
    default: {backend: local, as_embedding: default}
  file_store:
    default: {backend: local, embedding_store: default}
jobs:
  daily_paper: &papers
    steps:
      - daily_paper_collect_step
      - auto_resource_step
      - daily_paper_digest_step
      - &post
        backend: dingtalk_markdown_send_step
        title: ReMe Daily Paper
        app_key: ${DINGTALK_APP_KEY:-}
        app_secret: ${DINGTALK_APP_SECRET:-}
        robot_code: ${DINGTALK_ROBOT_CODE:-}
        conversation_ids: ${DINGTALK_CONVERSATION_IDS:-}
  daily_paper_cron: *papers
  auto_fin: &news
    steps:
      - auto_fin_data_step
      - auto_fin_link_step
      - auto_resource_step
      - auto_fin_merge_step
      - {<<: *post, title: ReMe Auto Fin}
  auto_fin_cron: *news
