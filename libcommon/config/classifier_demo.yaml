# The default, with a classifier and a job that calls it.
extends: default
components:
  as_classifier:
    default:
      backend: ${CLASSIFIER_BACKEND:-jev}
      model: ${CLASSIFIER_MODEL_NAME:-jev-latest}
      credential:
        api_key: ${CLASSIFIER_API_KEY:-}
        base_url: ${CLASSIFIER_BASE_URL:-null}
      timeout: 30
      max_retries: 2
      retry_delay: 0.5
jobs:
  jev:
    description: Answer binary, choice and score questions about a text or an object
    read_only: true
    parameters:
      type: object
      properties:
        state: {type: [string, object], description: What the questions are about}
        questions: {type: object, description: "By name, each with a type, instructions and criteria; three examples if absent"}
      required: [state]
    steps: [{backend: classifier_demo_step}]
