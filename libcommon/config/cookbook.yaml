# The default, with vectors and three plugins that are installed apart. The plugins bring their own jobs.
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
