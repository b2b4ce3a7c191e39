def reply(messages):
    if messages[-1]["role"] == "tool":
        return "It is sent."
    function = {"name": "mail", "arguments": '{"body": "Zoë is away"}'}
    return {"content": None, "tool_calls": [{"id": "c1", "type": "function", "function": function}, "mail(Bo"]}
