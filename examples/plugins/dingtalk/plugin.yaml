version: 1.0.0
description: Posts a note to DingTalk groups, as the robot of an internal app
steps:
  dingtalk_markdown_send_step: send.py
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
