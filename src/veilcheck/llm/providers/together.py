"""`together`: Together's API, through its own SDK."""

from typing import Any

from veilcheck.llm.providers.hosted import Hosted


class Together(Hosted):
    default_url = "https://api-inference.together.ai/v1"
    url_variable = "TOGETHER_BASE_URL"
    key_variables = ("TOGETHER_API_KEY",)
    sdk = "together"
    http_library = "httpx"

    def client(self, sdk: Any, url: str, **options: Any) -> Any:
        return sdk.AsyncTogether(base_url=url.removesuffix("/v1"), **options)
