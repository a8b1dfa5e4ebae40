# Small jobs that show how steps share data, stream and ask the model.
extends: default
jobs:
  demo:
    description: Pass a query through two steps
    read_only: true
    parameters:
      type: object
      properties:
        query: {type: string}
        min_score: {type: number, default: 0.5}
      required: [query]
    steps: [{backend: demo_echo_step1}, {backend: demo_echo_step2}]
  add:
    description: Add two numbers
    read_only: true
    parameters:
      type: object
      properties: {a: {type: number}, b: {type: number}}
      required: [a, b]
    steps: [{backend: add_step}]
  llm_demo:
    description: Put a question to the model
    read_only: true
    parameters: &question
      type: object
      properties: {query: {type: string}, sys_prompt: {type: string}}
      required: [query]
    steps: [{backend: llm_demo_step}]
  stream_llm_demo:
    backend: stream
    description: Put a question to the model, and stream the reply
    parameters: *question
    steps: [{backend: llm_demo_step}]
  stream_demo:
    backend: stream
    description: Stream the query back, a character at a time
    parameters:
      type: object
      properties:
        query: {type: string}
        repeat: {type: integer, minimum: 1, maximum: 1000, default: 1}
        interval: {type: number, minimum: 0, maximum: 10, default: 0.1, description: Seconds between characters}
      required: [query]
    steps: [{backend: stream_demo_step}]
