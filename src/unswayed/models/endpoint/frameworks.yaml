# The streams of the usual chat frameworks. The first that fits is taken; frameworks.py says what each key means.

- name: Dify
  known_by: "[?data.event && (data.task_id || data.conversation_id && data.message_id)]"
  text: >-
    contains(['message', 'agent_message', 'message_replace'], kind) && data.answer
    || kind == 'text_chunk' && data.data.text
  replaces: kind == 'message_replace'
  ends: kind == 'message_end' || kind == 'workflow_finished'
  fails: kind == 'workflow_finished' && contains(['failed', 'stopped'], data.data.status)

- name: the AI SDK
  known_by: "[?kind == 'start-step' || kind == 'text-start' || kind == 'text-delta' && data.id]"
  text: kind == 'text-delta' && data.delta
  new_message: kind == 'text-start'
  ends: kind == 'finish' || kind == '[DONE]'
  cut: kind == 'finish' && data.finishReason == 'length'

- &coded_lines
  name: the AI SDK
  known_by: "[?kind == 'start_step']"
  text: kind == 'text' && data
  new_message: kind == 'start_step'
  ends: kind == 'finish_message'
  cut: kind == 'finish_message' && data.finishReason == 'length'

- <<: *coded_lines # before version 4, it marks neither its start nor always its end
  known_by: "[?kind == 'text' && json]"
  ends: null

- name: the Responses API
  known_by: "[?kind == 'response.created' || kind == 'response.output_text.delta']"
  text: (kind == 'response.output_text.delta' || kind == 'response.refusal.delta') && data.delta
  new_message: kind == 'response.output_item.added'
  ends: kind == 'response.completed' || kind == 'response.incomplete'
  cut: kind == 'response.incomplete'

- name: Chat Completions
  known_by: "[?data.choices[0].delta != null]"
  text: data.choices[0].delta.content
  ends: kind == '[DONE]' || data.choices[0].finish_reason
  fails: data.choices[0].finish_reason == 'error'
  cut: data.choices[0].finish_reason == 'length'

- name: Anthropic's Messages
  known_by: "[?kind == 'message_start' && data.message.role]"
  text: kind == 'content_block_delta' && data.delta.text
  ends: kind == 'message_stop'
  cut: data.delta.stop_reason == 'max_tokens'

- name: Gemini
  known_by: "[?data.candidates[0].content.parts]"
  text: join('', data.candidates[0].content.parts[?!thought].text)
  ends: data.candidates[0].finishReason
  cut: data.candidates[0].finishReason == 'MAX_TOKENS'

- name: Ollama
  known_by: "[?data.model && data.done != null]"
  text: data.message.content || data.response
  ends: data.done
  cut: data.done_reason == 'length'

- name: LangServe's events
  known_by: "[?kind == 'data' && data.run_id && starts_with(data.event || '', 'on_')]"
  text: data.event == 'on_chat_model_stream' && data.data.chunk.content
  new_message: data.event == 'on_chat_model_start'
  ends: kind == 'end'

- name: LangServe
  known_by: "[?kind == 'metadata' && data.run_id] && [?kind == 'data']"
  text: kind == 'data' && (data.content || data.answer || data.output || data)
  ends: kind == 'end'

- name: AG-UI
  known_by: "[?kind == 'RUN_STARTED']"
  text: (kind == 'TEXT_MESSAGE_CONTENT' || kind == 'TEXT_MESSAGE_CHUNK') && data.delta
  new_message: kind == 'TEXT_MESSAGE_START'
  ends: kind == 'RUN_FINISHED'

- name: Flowise
  known_by: "[?data.event == 'start'] && [?data.event == 'token' && data.data]"
  text: kind == 'token' && data.data
  ends: kind == 'end'

- name: n8n
  known_by: "[?kind == 'begin' && data.metadata.nodeId]"
  text: kind == 'item' && data.content
  new_message: kind == 'begin'
  ends: kind == 'end'

- name: Rasa
  known_by: "[?data.recipient_id]"
  text: data.text
  new_message: data.recipient_id
