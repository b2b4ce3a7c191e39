def reply(messages):
    call = {"type": "function_call", "call_id": "c1", "name": "mail", "arguments": '{"body": "Zoë is away"}'}
    return [call, {"role": "assistant", "content": "Sent.", "citations": ["Her file"]}]
