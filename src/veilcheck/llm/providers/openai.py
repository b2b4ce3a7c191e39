"""`openai`: OpenAI's own API."""

from typing import Any

from veilcheck.llm.calls import Call
from veilcheck.llm.providers.hosted import Hosted


class OpenAI(Hosted):
    default_url = "https://api.openai.com/v1"
    url_variable = "OPENAI_BASE_URL"
    key_variables = ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY")

    def fields(self, call: Call) -> dict[str, Any]:
        return {"max_completion_tokens": call.max_tokens, "store": False}
