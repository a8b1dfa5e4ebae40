version: 1.0.0
description: Posts notes to DingTalk and answers questions there, as the robot of an internal app
steps: # -B keeps __pycache__ out of this folder
  dingtalk_markdown_send_step: [python3, -B, send.py]
  dingtalk_wait_step: [python3, -B, bridge.py]
application_defaults:
  jobs:
    dingtalk_send:
      description: Post a note to the DingTalk groups
      enable_serve: false
      parameters:
        type: object
        properties:
          path: {type: string, description: The note}
        required: [path]
      steps:
        - backend: dingtalk_markdown_send_step
          input_mapping: {path: markdown_path}
          required: true
          app_key: ${DINGTALK_APP_KEY:-}
          app_secret: ${DINGTALK_APP_SECRET:-}
          robot_code: ${DINGTALK_ROBOT_CODE:-}
          conversation_ids: ${DINGTALK_CONVERSATION_IDS:-}
    dingtalk_wait:
      backend: background
      description: Answer the allowed DingTalk conversations from the memory
      steps:
        - backend: dingtalk_wait_step
          timeout: 1000000000 # it runs until the service stops
          app_key: ${DINGTALK_APP_KEY:-}
          app_secret: ${DINGTALK_APP_SECRET:-}
          chat_ids: ${DINGTALK_CHAT_IDS:-}
