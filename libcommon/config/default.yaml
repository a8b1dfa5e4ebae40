# The built-in configuration named "default". Fields that are not here have their defaults in settings.hpp.
app_name: ${APP_NAME:-ReMe}
components:
  as_llm:
    default:
      backend: ${LLM_BACKEND:-openai}
      model: ${LLM_MODEL_NAME:-qwen3.7-plus}
      command: ${LLM_COMMAND:-}
      credential:
        api_key: ${LLM_API_KEY:-}
        base_url: ${LLM_BASE_URL:-}
service:
  backend: http
  host: 127.0.0.1
  port: 2333
  mcp_enabled: true
  mcp_path: /mcp
  token: ${REME_TOKEN:-}
